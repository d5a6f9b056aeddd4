"""Tests of the CLI, the settings and the process lifecycle."""
