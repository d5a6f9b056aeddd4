"""Latency and peak memory of import and export, at three file sizes."""

import asyncio
import json
import os
import re
import signal
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bot.ui.board_updater import DEBOUNCE_SECONDS
from tools.benchmarks import report, seeding
from tools.benchmarks.driver import NON_PARTICIPANT_NAME, MissionDriver
from tools.benchmarks.harness import TRACED_BOT_COMMAND, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.ruleset_inputs import STA_INPUTS
from tools.benchmarks.samples import Sample, SampleCollector, compute_medians
from tools.benchmarks.scenarios import characters, missions
from tools.benchmarks.scenarios.dilemmas import SITUATION_TEXT
from tools.fake_discord import BotProcess

MEASURED_ACTIONS = ("/character import", "click import", "/character export", "/data export")
SCALE_FACTORS = (1, 10, 100)
MAX_GROWTH_RATIO = 10
TYPICAL_HISTORY_LENGTH = 30
MAX_ROUND_COUNT = 7

_SCALE_HEADERS = [f"{scale_factor}×" for scale_factor in SCALE_FACTORS]
_PEAK_MEMORY_PATTERN = re.compile(r"Peak: (\d+) bytes")


class _FileSizes(NamedTuple):
    character_bytes: int
    guild_bytes: int


async def run_benchmark(options: BenchmarkOptions) -> None:
    latency_collector: SampleCollector[int, float] = SampleCollector(options.action_pattern)
    memory_collector: SampleCollector[int, float] = SampleCollector(options.action_pattern)

    async def record_latency(scale_factor: int, sample: Sample) -> None:
        if sample.action in MEASURED_ACTIONS:
            latency_collector.add_measurement(sample, scale_factor, sample.latency_seconds)

    async def record_peak_memory(scale_factor: int, sample: Sample) -> None:
        # Every read resets the peak, which excludes the other actions' allocations.
        peak_bytes = await _read_peak_bytes(process)
        if sample.action in MEASURED_ACTIONS:
            memory_collector.add_measurement(sample, scale_factor, peak_bytes)

    async with open_harness() as harness:
        process = await harness.start_bot(command=TRACED_BOT_COMMAND)
        workloads, file_sizes = [], {}
        for scale_factor in SCALE_FACTORS:
            driver = MissionDriver(harness.add_guild(), STA_INPUTS)
            entry_count = seeding.TYPICAL_ENTRY_COUNT * scale_factor
            await seeding.seed_mission(driver, harness.get_database_path(), entry_count)
            history_length = TYPICAL_HISTORY_LENGTH * scale_factor
            file_content = await _build_character_file(driver, history_length)
            workloads.append((scale_factor, driver, file_content))
        await asyncio.sleep(DEBOUNCE_SECONDS)
        # tracemalloc slows the bot and stays enabled, so the memory round runs last.
        round_count = min(options.round_count, MAX_ROUND_COUNT)
        for record_sample in [record_latency] * round_count + [record_peak_memory]:
            for scale_factor, driver, file_content in workloads:
                driver.sample_callback = partial(record_sample, scale_factor)
                file_sizes[scale_factor] = await _import_and_export(driver, file_content)
    report.print_heading(
        "Import and export",
        f"At 1×, the character has {TYPICAL_HISTORY_LENGTH} history entries and the guild has "
        f"{seeding.TYPICAL_ENTRY_COUNT} journal entries. Latencies are medians. Memory is the "
        "peak of Python's allocations during the action, measured with tracemalloc. Growth is the "
        "maximum ratio between consecutive sizes.",
    )
    _print_size_table(file_sizes)
    _print_growth_table("Latency", latency_collector, report.format_milliseconds)
    _print_growth_table("Memory", memory_collector, report.format_size)


async def _build_character_file(driver: MissionDriver, history_length: int) -> bytes:
    owner = driver.players[-1]
    document = json.loads(await characters.export_character(driver, owner, NON_PARTICIPANT_NAME))
    document["characters"][0]["history"] = [
        {
            "event": "complied",
            "belief": "Value",
            "wording": driver.inputs.belief_text,
            "mission_title": f"Mission {entry_index // 3}",
            "situation": f"{SITUATION_TEXT} ({entry_index})",
        }
        for entry_index in range(history_length)
    ]
    return json.dumps(document, indent=1).encode()


async def _import_and_export(driver: MissionDriver, file_content: bytes) -> _FileSizes:
    """Reimport the non-participant character from `file_content`, then export it and the guild."""
    owner = driver.players[-1]
    await characters.delete_character(driver, owner, NON_PARTICIPANT_NAME)
    preview = await characters.preview_import(driver, owner, file_content)
    await driver.measure_write(owner.click_button(preview, "Save"), NON_PARTICIPANT_NAME)
    await characters.export_character(driver, owner, NON_PARTICIPANT_NAME)
    [guild_export] = (await missions.export_data(driver, "Server")).files.values()
    return _FileSizes(len(file_content), len(guild_export))


async def _read_peak_bytes(process: BotProcess) -> int:
    """Return the traced bot's peak allocation since the previous call."""
    start_index = len(process.output)
    os.kill(process.pid, signal.SIGUSR1)
    [peak_text] = await process.discord.wait_until(
        lambda: _PEAK_MEMORY_PATTERN.findall(process.output, start_index)
    )
    return int(peak_text)


def _print_size_table(file_sizes: Mapping[int, _FileSizes]) -> None:
    rows = [
        (file_type, *map(report.format_size, byte_counts))
        for file_type, byte_counts in zip(("Character", "Guild"), zip(*file_sizes.values()))
    ]
    report.print_table(("File", *_SCALE_HEADERS), rows)


def _print_growth_table(
    metric_name: str,
    collector: SampleCollector[int, float],
    format_value: Callable[[float], report.Cell],
) -> None:
    rows = []
    for sample, values_by_scale_factor in collector.get_results():
        medians = compute_medians(values_by_scale_factor).values()
        growth_ratio = max(current / previous for previous, current in pairwise(medians))
        growth_cells = (report.format_ratio(growth_ratio), growth_ratio <= MAX_GROWTH_RATIO)
        rows.append((sample.name, *map(format_value, medians), *growth_cells))
    report.print_table((metric_name, *_SCALE_HEADERS, "Growth", f"≤ {MAX_GROWTH_RATIO}×"), rows)
