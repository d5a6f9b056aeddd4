"""Coalescing background jobs by key."""
import asyncio
from contextlib import suppress
from typing import Awaitable, Callable, Generic, Hashable, TypeVar

from bot.ui.tasks import finish_tasks

CLOSE_TIMEOUT_SECONDS = 3.0

Key = TypeVar("Key", bound=Hashable)


class Debouncer(Generic[Key]):
    """Calls `run_job(key)` once for all the `schedule_job(key)` calls within `delay_seconds`.

    The jobs of one key never overlap. `run_job` must handle its own exceptions.
    """

    def __init__(self, run_job: Callable[[Key], Awaitable[None]], delay_seconds: float) -> None:
        self._run_job, self._delay_seconds = run_job, delay_seconds
        self._scheduled_keys: set[Key] = set()
        self._tasks: dict[Key, asyncio.Task[None]] = {}
        self._closing_event = asyncio.Event()

    def schedule_job(self, key: Key) -> None:
        """Schedule the job of `key`. If it is already running, it runs once more afterwards."""
        self._scheduled_keys.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run_scheduled_jobs(key))

    async def drain_jobs(self) -> None:
        """Await all scheduled jobs."""
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def close(self) -> None:
        """Run the scheduled jobs now, and cancel those that exceed CLOSE_TIMEOUT_SECONDS."""
        self._closing_event.set()
        await finish_tasks(self._tasks.values(), CLOSE_TIMEOUT_SECONDS)

    async def _run_scheduled_jobs(self, key: Key) -> None:
        try:
            while key in self._scheduled_keys:
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self._closing_event.wait(), self._delay_seconds)
                self._scheduled_keys.discard(key)
                await self._run_job(key)
        finally:
            del self._tasks[key]
