"""Resident memory with 2,000 guilds, sampled over many actions."""

import asyncio
from collections.abc import Sequence
from itertools import count, cycle

from tools.benchmarks import report
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import BenchmarkHarness, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.process_metrics import read_resident_bytes
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.runner import MAX_CONCURRENT_MISSIONS, run_mission
from tools.benchmarks.samples import Sample
from tools.benchmarks.scenarios import ALL_SCENARIOS
from tools.fake_discord import Guild

GUILD_COUNT = 2000
CHANNELS_PER_GUILD = 20
ROLES_PER_GUILD = 10
MAX_RESIDENT_BYTES = 120_000_000
MAX_GROWTH_BYTES = 2_000_000
# Memory is measured once at startup, and then after each interval.
INTERVAL_COUNT = 10
# discord.py dispatches `ready` two seconds after the last GUILD_CREATE event.
READY_DELAY_SECONDS = 3


async def run_benchmark(options: BenchmarkOptions) -> None:
    actions_per_interval = max(options.action_count // INTERVAL_COUNT, 1)
    action_counter = count(1)
    resident_sizes: list[int] = []

    async def record_resident_size(_sample: Sample) -> None:
        if next(action_counter) % actions_per_interval == 0:
            resident_sizes.append(read_resident_bytes(process))

    async def run_worker() -> None:
        while len(resident_sizes) <= INTERVAL_COUNT:
            guild, inputs = next(mission_parameters)
            await run_mission(MissionDriver(guild, inputs, record_resident_size), ALL_SCENARIOS)

    async with open_harness() as harness:
        guilds = [_add_populated_guild(harness) for _ in range(GUILD_COUNT)]
        mission_parameters = zip(cycle(guilds), cycle(ALL_RULESET_INPUTS))
        process = await harness.start_bot()
        await guilds[-1].flush_events()
        await asyncio.sleep(READY_DELAY_SECONDS)
        resident_sizes.append(read_resident_bytes(process))
        await asyncio.gather(*(run_worker() for _ in range(MAX_CONCURRENT_MISSIONS)))
    _print_report(resident_sizes[: INTERVAL_COUNT + 1], actions_per_interval)


def _add_populated_guild(harness: BenchmarkHarness) -> Guild:
    guild = harness.add_guild()
    for _ in range(CHANNELS_PER_GUILD - len(guild.channels)):
        guild.add_channel()
    for _ in range(ROLES_PER_GUILD):
        guild.add_role()
    return guild


def _print_report(resident_sizes: Sequence[int], actions_per_interval: int) -> None:
    report.print_heading(
        "Memory usage",
        f"Resident memory with {GUILD_COUNT:,} guilds of {CHANNELS_PER_GUILD} channels and "
        f"{ROLES_PER_GUILD} roles each. {MAX_CONCURRENT_MISSIONS} workers run complete missions "
        "concurrently, and each mission uses the next guild.",
    )
    report.print_table(
        ("Actions", "Resident memory"),
        [
            (interval_index * actions_per_interval, report.format_size(size_bytes))
            for interval_index, size_bytes in enumerate(resident_sizes)
        ],
    )
    action_count = actions_per_interval * INTERVAL_COUNT
    growth_bytes = resident_sizes[-1] - resident_sizes[INTERVAL_COUNT // 2]
    report.print_table(
        ("Metric", "Value", "Target", "Met"),
        [
            _build_row("After startup", resident_sizes[0], MAX_RESIDENT_BYTES),
            _build_row(
                f"Maximum over {action_count:,} actions", max(resident_sizes), MAX_RESIDENT_BYTES
            ),
            _build_row("Growth in the second half", growth_bytes, MAX_GROWTH_BYTES),
        ],
    )


def _build_row(metric_name: str, size_bytes: int, max_bytes: int) -> report.Row:
    target_text = f"≤ {report.format_size(max_bytes)}"
    return metric_name, report.format_size(size_bytes), target_text, size_bytes <= max_bytes
