"""Coalescing jobs by key, and ending them at shutdown."""
import asyncio
from contextlib import suppress
from unittest.mock import AsyncMock, call

from bot.ui import debouncer as debouncer_module
from bot.ui.debouncer import Debouncer

LONG_DELAY_SECONDS = 3600


async def test_repeated_key_runs_once():
    run_job = AsyncMock()
    debouncer = Debouncer(run_job, 0)
    for key in "aba":
        debouncer.schedule_job(key)
    await debouncer.drain_jobs()
    assert run_job.await_args_list == [call("a"), call("b")]


async def test_key_scheduled_during_its_job_runs_again_afterwards():
    events = []

    async def run_job(key):
        if not events:
            debouncer.schedule_job(key)
        events.append("start")
        await asyncio.sleep(0.01)
        events.append("end")

    debouncer = Debouncer(run_job, 0)
    debouncer.schedule_job("a")
    await debouncer.drain_jobs()
    assert events == ["start", "end", "start", "end"]


async def test_close_skips_delay():
    run_job = AsyncMock()
    debouncer = Debouncer(run_job, LONG_DELAY_SECONDS)
    debouncer.schedule_job("a")
    await debouncer.close()
    run_job.assert_awaited_once_with("a")


async def test_close_ends_job_that_sleeps_again_after_cancellation(monkeypatch):
    monkeypatch.setattr(debouncer_module, "CLOSE_TIMEOUT_SECONDS", 0)
    job_tasks = asyncio.Queue()

    async def run_job(_key):
        job_tasks.put_nowait(asyncio.current_task())
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(LONG_DELAY_SECONDS)
        await asyncio.sleep(LONG_DELAY_SECONDS)

    debouncer = Debouncer(run_job, 0)
    debouncer.schedule_job("a")
    job_task = await job_tasks.get()
    await debouncer.close()
    assert job_task.cancelled()
