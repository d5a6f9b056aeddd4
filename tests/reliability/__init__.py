"""Tests of crashes, outages, floods, race conditions, text injection and authorization."""
