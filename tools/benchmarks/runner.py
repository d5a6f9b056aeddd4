"""Runs scenarios sequentially, interleaved or concurrently."""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from typing import TypeVar

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.samples import Sample, SampleCallback, SamplePredicate
from tools.benchmarks.scenarios import ALL_SCENARIOS, Scenario, set_up_mission

ResultT = TypeVar("ResultT")

MAX_CONCURRENT_MISSIONS = 4


async def run_scenarios(driver: MissionDriver, scenarios: Iterable[Scenario]) -> None:
    for run_scenario in scenarios:
        await run_scenario(driver)


async def run_mission(driver: MissionDriver, scenarios: Iterable[Scenario]) -> None:
    """Run `set_up_mission`, and then the other `scenarios` once each."""
    await run_scenarios(driver, dict.fromkeys([set_up_mission, *scenarios]))


async def warm_up_bot(
    driver: MissionDriver,
    is_selected: SamplePredicate,
    scenarios: Iterable[Scenario] = ALL_SCENARIOS,
) -> list[Scenario]:
    """Run `scenarios` to fill the bot's caches, and return those with a selected sample."""
    samples: list[Sample] = []

    async def record_sample(sample: Sample) -> None:
        samples.append(sample)

    previous_callback, driver.sample_callback = driver.sample_callback, record_sample
    selected_scenarios = []
    for run_scenario in scenarios:
        samples.clear()
        await run_scenario(driver)
        if any(map(is_selected, samples)):
            selected_scenarios.append(run_scenario)
    driver.sample_callback = previous_callback
    return selected_scenarios


async def run_interleaved(
    callbacks_by_driver: Mapping[MissionDriver, SampleCallback], scenarios: Sequence[Scenario]
) -> None:
    """Run `scenarios` on every driver, switching drivers round-robin after each sample."""
    lock = asyncio.Lock()

    async def run_driver(driver: MissionDriver, sample_callback: SampleCallback) -> None:
        async def record_and_yield(sample: Sample) -> None:
            await sample_callback(sample)
            # asyncio.Lock is FIFO, so every waiting driver runs before this one resumes.
            lock.release()
            await lock.acquire()

        driver.sample_callback = record_and_yield
        async with lock:
            await run_scenarios(driver, scenarios)

    await asyncio.gather(
        *(run_driver(driver, callback) for driver, callback in callbacks_by_driver.items())
    )


async def gather_with_limit(awaitables: Iterable[Awaitable[ResultT]]) -> list[ResultT]:
    """Await `awaitables`, at most MAX_CONCURRENT_MISSIONS at a time, and return their results."""
    semaphore = asyncio.Semaphore(MAX_CONCURRENT_MISSIONS)

    async def await_with_semaphore(awaitable: Awaitable[ResultT]) -> ResultT:
        async with semaphore:
            return await awaitable

    return list(await asyncio.gather(*map(await_with_semaphore, awaitables)))
