"""Tests of the rules as plain functions, with no database."""
