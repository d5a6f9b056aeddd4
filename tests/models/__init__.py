"""Tests of UserText, value serialization and the column types."""
