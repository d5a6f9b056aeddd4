"""Tests of the use cases, called directly against a database."""
