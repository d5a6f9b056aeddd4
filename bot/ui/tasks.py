"""Ending tasks at shutdown."""
import asyncio
from typing import Iterable, TypeVar

Result = TypeVar("Result")

_CANCEL_INTERVAL_SECONDS = 0.01


async def finish_tasks(tasks: Iterable[asyncio.Task[Result]], timeout_seconds: float) -> None:
    """Await `tasks`, and cancel those that are still running after `timeout_seconds`."""
    pending_tasks = set(tasks)
    while pending_tasks:
        _, pending_tasks = await asyncio.wait(pending_tasks, timeout=timeout_seconds)
        # Repeated, because a cancelled discord.py request can sleep again for its rate limit.
        for task in pending_tasks:
            task.cancel()
        timeout_seconds = _CANCEL_INTERVAL_SECONDS
