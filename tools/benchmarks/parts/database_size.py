"""Gameplay and autocomplete latency on large and empty databases."""

from collections import defaultdict
from functools import partial
from statistics import mean

from tools.benchmarks import report, seeding
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import BenchmarkHarness, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.runner import run_interleaved, warm_up_bot
from tools.benchmarks.samples import Sample, SampleCallback, SampleCollector, compute_medians
from tools.benchmarks.scenarios import REPEATABLE_SCENARIOS, set_up_mission
from tools.benchmarks.targets import (
    AUTOCOMPLETE_CATEGORY,
    GAMEPLAY_CATEGORY,
    OTHER_CATEGORY,
    ActionCategory,
    get_category,
)

MAX_LATENCY_RATIO = 1.2
EMPTY_DATASET = "Empty"
MANY_GUILDS_DATASET = "Many guilds"
LONG_MISSION_DATASET = "Long mission"
LARGE_DATASETS = (MANY_GUILDS_DATASET, LONG_MISSION_DATASET)
SHARD_IDS_BY_DATASET = {EMPTY_DATASET: 0, MANY_GUILDS_DATASET: 1, LONG_MISSION_DATASET: 2}

# Latencies in seconds, keyed by (dataset, ruleset name).
LatencyCollector = SampleCollector[tuple[str, str], float]


async def run_benchmark(options: BenchmarkOptions) -> None:
    collector: LatencyCollector = SampleCollector(options.action_pattern)
    large_database_path = await seeding.get_or_create_large_database(
        options.cache_directory, options.guild_count
    )
    many_guilds_description = seeding.format_row_counts(large_database_path)

    def is_selected(sample: Sample) -> bool:
        return get_category(sample) is not OTHER_CATEGORY and collector.is_selected(sample)

    async def record_latency(dataset: str, sample: Sample) -> None:
        if is_selected(sample):
            key = (dataset, sample.ruleset_name)
            collector.add_measurement(sample, key, sample.latency_seconds)

    async with open_harness(seeding.SHARD_COUNT) as harness:
        for dataset, shard_id in SHARD_IDS_BY_DATASET.items():
            database_path = large_database_path if dataset == MANY_GUILDS_DATASET else None
            await harness.start_bot(shard_id, database=database_path)
        long_mission_shard_id = SHARD_IDS_BY_DATASET[LONG_MISSION_DATASET]
        long_mission_path = harness.get_database_path(long_mission_shard_id)
        for inputs in ALL_RULESET_INPUTS:
            long_mission_driver = MissionDriver(harness.add_guild(long_mission_shard_id), inputs)
            await seeding.seed_mission(long_mission_driver, long_mission_path, options.entry_count)
            long_mission_description = seeding.format_row_counts(
                long_mission_path,
                seeding.MISSION_HISTORY_TABLES,
                f"mission_id = {long_mission_driver.mission_id}",
            )
            for driver in (await _create_drivers(harness, long_mission_driver)).values():
                scenarios = await warm_up_bot(driver, is_selected, REPEATABLE_SCENARIOS)
            for _ in range(options.round_count):
                drivers = await _create_drivers(harness, long_mission_driver)
                callbacks_by_driver: dict[MissionDriver, SampleCallback] = {
                    driver: partial(record_latency, dataset) for dataset, driver in drivers.items()
                }
                await run_interleaved(callbacks_by_driver, scenarios)
    report.print_heading(
        "Database size",
        "Three bots with separate databases run each action round-robin. The empty database has "
        f"only the rows that this part writes. Many guilds: {many_guilds_description}. Long "
        f"mission: {long_mission_description}. Medians over {options.round_count} rounds. Each "
        "latency is the mean of both rulesets, and each ratio is their maximum.",
    )
    _print_tables(collector)


async def _create_drivers(
    harness: BenchmarkHarness, long_mission_driver: MissionDriver
) -> dict[str, MissionDriver]:
    """Return a driver per dataset. All but LONG_MISSION_DATASET start a new mission.

    A new mission keeps the journal entry count low in those datasets.
    """
    drivers = {}
    for dataset in (EMPTY_DATASET, MANY_GUILDS_DATASET):
        guild = harness.add_guild(SHARD_IDS_BY_DATASET[dataset])
        drivers[dataset] = MissionDriver(guild, long_mission_driver.inputs)
        await set_up_mission(drivers[dataset])
    return {**drivers, LONG_MISSION_DATASET: long_mission_driver}


def _print_tables(collector: LatencyCollector) -> None:
    ratios_by_group: dict[tuple[ActionCategory, str], list[float]] = defaultdict(list)
    rows_with_ratio = []
    for sample, latencies_by_key in collector.get_results():
        median_seconds = compute_medians(latencies_by_key)
        row: list[report.Cell] = [sample.name, _format_latency(median_seconds, EMPTY_DATASET)]
        max_ratio = 0.0
        for dataset in LARGE_DATASETS:
            ratio = max(
                median_seconds[dataset, ruleset_name] / median_seconds[EMPTY_DATASET, ruleset_name]
                for _, ruleset_name in median_seconds
            )
            ratios_by_group[get_category(sample), dataset].append(ratio)
            row += [_format_latency(median_seconds, dataset), report.format_ratio(ratio)]
            max_ratio = max(max_ratio, ratio)
        rows_with_ratio.append((max_ratio, (*row, max_ratio <= MAX_LATENCY_RATIO)))
    dataset_headers = (MANY_GUILDS_DATASET, "Ratio", LONG_MISSION_DATASET, "Ratio")
    report.print_table(
        ("Action", EMPTY_DATASET, *dataset_headers, f"≤ {MAX_LATENCY_RATIO}×"),
        [action_row for _, action_row in sorted(rows_with_ratio, reverse=True)],
    )
    summary_rows = [
        (f"{category.name}, {dataset.lower()}", *report.summarize_ratios(ratios, MAX_LATENCY_RATIO))
        for category in (GAMEPLAY_CATEGORY, AUTOCOMPLETE_CATEGORY)
        for dataset in LARGE_DATASETS
        if (ratios := ratios_by_group[category, dataset])
    ]
    report.print_table(("Category", *report.RATIO_SUMMARY_HEADER), summary_rows)


def _format_latency(median_seconds: dict[tuple[str, str], float], dataset: str) -> str | None:
    """Format the latency on `dataset`, averaged over the rulesets."""
    ruleset_names = {ruleset_name for _, ruleset_name in median_seconds}
    return report.format_milliseconds(
        mean(median_seconds[dataset, ruleset_name] for ruleset_name in ruleset_names)
    )
