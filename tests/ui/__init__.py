"""Tests of the dispatcher, router, board updater and other shared UI code."""
