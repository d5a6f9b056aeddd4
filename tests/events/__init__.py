"""Tests of the journal events: serialization and descriptions."""
