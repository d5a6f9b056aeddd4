"""Latency of consecutive actions, with no idle time for either bot."""

from statistics import median

from tools.benchmarks import report
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import measure_baseline_latency, open_harness
from tools.benchmarks.latency_report import print_latency_tables
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.runner import run_mission, run_scenarios
from tools.benchmarks.samples import Sample, SampleCollector
from tools.benchmarks.scenarios import (
    Scenario,
    autocomplete,
    contests,
    dilemmas,
    rolls,
    task_calls,
    tracks,
)

SCENARIOS: tuple[Scenario, ...] = (
    dilemmas.offer_dilemma_by_command,
    dilemmas.offer_dilemma_by_button,
    dilemmas.veto_answer,
    rolls.roll_dice,
    rolls.adjust_roll_and_spend_momentum,
    rolls.reveal_secret_roll,
    rolls.spend_determination,
    rolls.spend_on_dice,
    rolls.adjust_pools,
    task_calls.roll_called_tasks,
    contests.oppose_rolls,
    tracks.run_extended_task,
    autocomplete.autocomplete_options,
)
SCENARIO_BATCH_SIZE = 5
BASELINE_BATCH_SIZE = 50


async def run_benchmark(options: BenchmarkOptions) -> None:
    collector: SampleCollector[str, Sample] = SampleCollector(options.action_pattern)
    baseline_latencies = []
    batch_count = max(options.round_count // SCENARIO_BATCH_SIZE, 1)

    async def record_sample(sample: Sample) -> None:
        collector.add_measurement(sample, sample.ruleset_name, sample)

    async with open_harness(shard_count=2) as harness:
        baseline_member = await harness.start_baseline_bot()
        await harness.start_bot()
        for inputs in ALL_RULESET_INPUTS:
            driver = MissionDriver(harness.add_guild(), inputs)
            # The first run is an unrecorded warm-up.
            await run_mission(driver, SCENARIOS)
            driver.sample_callback = record_sample
            for scenario in SCENARIOS * batch_count:
                await run_scenarios(driver, [scenario] * SCENARIO_BATCH_SIZE)
                for _ in range(BASELINE_BATCH_SIZE):
                    baseline_latencies.append(await measure_baseline_latency(baseline_member))
    baseline_seconds = median(baseline_latencies)
    report.print_heading(
        "Back-to-back latency",
        f"Each scenario runs {SCENARIO_BATCH_SIZE} consecutive times, and then the baseline bot "
        f"responds {BASELINE_BATCH_SIZE} consecutive times. Removing idle time speeds up the "
        "baseline bot more than the real bot: the baseline is "
        f"**{report.format_milliseconds(baseline_seconds)}**.",
    )
    print_latency_tables(collector.get_results(), baseline_seconds)
