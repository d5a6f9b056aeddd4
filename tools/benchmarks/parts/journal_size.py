"""Latency of actions that scan a whole journal, at two journal sizes."""

from functools import partial

from tools.benchmarks import report, seeding
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.samples import Sample, SampleCollector, compute_medians
from tools.benchmarks.scenarios import tear_down_mission

MEASURED_ACTIONS = ("/data export", "click end", "click recap", "click erase")
# The ratio of the two journal sizes. The target is that latency grows at most linearly.
SCALE_FACTOR = 10
MAX_ROUND_COUNT = 3


async def run_benchmark(options: BenchmarkOptions) -> None:
    collector: SampleCollector[int, float] = SampleCollector(options.action_pattern)
    entry_counts = (options.entry_count // SCALE_FACTOR, options.entry_count)
    round_count = min(options.round_count, MAX_ROUND_COUNT)

    async def record_latency(entry_count: int, sample: Sample) -> None:
        if sample.action in MEASURED_ACTIONS:
            collector.add_measurement(sample, entry_count, sample.latency_seconds)

    async with open_harness() as harness:
        await harness.start_bot()
        for inputs in ALL_RULESET_INPUTS * round_count:
            for entry_count in entry_counts:
                sample_callback = partial(record_latency, entry_count)
                driver = MissionDriver(harness.add_guild(), inputs, sample_callback)
                await seeding.seed_mission(driver, harness.get_database_path(), entry_count)
                await tear_down_mission(driver)
    report.print_heading(
        "Journal size", f"Medians over {round_count} missions per ruleset and journal size."
    )
    rows = []
    for sample, latencies_by_entry_count in collector.get_results():
        median_seconds = compute_medians(latencies_by_entry_count)
        latencies = [median_seconds[entry_count] for entry_count in entry_counts]
        growth_ratio = latencies[1] / latencies[0]
        rows.append(
            (
                sample.name,
                *map(report.format_milliseconds, latencies),
                report.format_ratio(growth_ratio),
                growth_ratio <= SCALE_FACTOR,
            )
        )
    size_headers = (f"{entry_count:,} entries" for entry_count in entry_counts)
    report.print_table(("Action", *size_headers, "Growth", f"≤ {SCALE_FACTOR}×"), rows)
