"""Line input from stdin that does not block the event loop."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from io import BufferedReader
from typing import cast


async def read_stdin_line(prompt: str) -> str:
    """Print `prompt` and return the next line of stdin. Raise EOFError at the end of input."""
    print(prompt, end="", flush=True)
    line_future: Future[bytes] = Future()
    line_future.set_running_or_notify_cancel()
    # With a daemon thread on the unbuffered stream, exit waits for neither a newline nor a lock.
    raw_stdin = cast(BufferedReader, sys.stdin.buffer).raw
    threading.Thread(
        target=lambda: line_future.set_result(raw_stdin.readline()), daemon=True
    ).start()
    line = (await asyncio.wrap_future(line_future)).decode(sys.stdin.encoding, errors="replace")
    if not (line and sys.stdin.isatty()):
        # A terminal echoes the input and its newline. A pipe and EOF echo nothing.
        print(line.rstrip())
    if not line:
        raise EOFError
    return line
