"""Prints the transcript of a scripted mission in each ruleset: `make demo`."""
