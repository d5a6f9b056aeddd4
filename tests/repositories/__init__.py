"""Tests of change tracking and redaction."""
