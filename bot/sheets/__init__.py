"""Conversion between a Sheet and modal fields, export files, Foundry actors and characters."""
