"""Synchronous game logic, with no I/O and no clock. The random number generator is a parameter."""
