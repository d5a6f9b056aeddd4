"""Runs the bot, and prints on each SIGUSR1 the peak memory allocated since the previous one."""

import signal
import tracemalloc

from bot.cli import run_cli


def print_peak_memory(*_signal_arguments: object) -> None:
    """Print tracemalloc's peak, and restart tracing. The first call prints 0."""
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    tracemalloc.start()
    print(f"Peak: {peak_bytes} bytes", flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, print_peak_memory)
    run_cli()
