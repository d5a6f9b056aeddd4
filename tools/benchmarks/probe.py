"""A guild that rolls at a fixed interval, to measure the delay that other work causes."""

import asyncio
from collections.abc import Awaitable
from math import inf

from tools.benchmarks.responses import get_latency_seconds
from tools.fake_discord import Member, ResponseTimeoutError

PROBE_INTERVAL_SECONDS = 0.05
ROLL_STATS = "10+4"


async def measure_probe_latencies(member: Member, work: Awaitable[object]) -> list[float]:
    """Return the latency of each roll of `member` during `work`. A timeout counts as infinite."""
    work_task, roll_tasks = asyncio.ensure_future(work), []
    while not work_task.done():
        roll_tasks.append(asyncio.create_task(_measure_roll(member)))
        await asyncio.wait([work_task], timeout=PROBE_INTERVAL_SECONDS)
    latencies = await asyncio.gather(*roll_tasks)
    await work_task
    return list(latencies)


async def _measure_roll(member: Member) -> float:
    try:
        return get_latency_seconds(await member.run_command("roll", stats=ROLL_STATS))
    except ResponseTimeoutError:
        return inf
