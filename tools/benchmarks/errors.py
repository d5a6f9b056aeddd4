"""Exceptions raised by the benchmarks."""


class BenchmarkError(Exception):
    """The measured operation failed, so its measurement is invalid."""


class NoMatchingActionError(Exception):
    """No action name matches the `--only` pattern."""
