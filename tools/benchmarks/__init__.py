"""Benchmarks of bot processes on the fake Discord, compared with a minimal discord.py bot.

`scenarios` defines the interaction sequences, and `parts` defines the measurements.
See `python -m tools.benchmarks --help`.
"""
