"""Latency of every command, button, modal and autocomplete."""

from collections.abc import Awaitable, Callable
from statistics import median

from tools.benchmarks import report
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import BenchmarkHarness, measure_baseline_latency, open_harness
from tools.benchmarks.latency_report import print_latency_tables
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS, RulesetInputs
from tools.benchmarks.runner import run_mission, warm_up_bot
from tools.benchmarks.samples import Sample, SampleCallback, SampleCollector, SamplePredicate

BACK_TO_BACK_SAMPLE_COUNT = 200

RoundRunner = Callable[[], Awaitable[None]]
# Warms up the bot for one ruleset, and returns the function that runs one round.
RoundRunnerFactory = Callable[
    [BenchmarkHarness, RulesetInputs, SamplePredicate, SampleCallback], Awaitable[RoundRunner]
]


async def run_benchmark(options: BenchmarkOptions) -> None:
    await compare_with_baseline(
        "Action latency",
        "with a GM and five players",
        _create_round_runner,
        options.round_count,
        options.action_pattern,
    )


async def compare_with_baseline(
    title: str,
    setup_description: str,
    create_round_runner: RoundRunnerFactory,
    round_count: int,
    action_pattern: str,
) -> None:
    """Run `round_count` rounds per ruleset, and measure the baseline bot after each action."""
    collector: SampleCollector[str, Sample] = SampleCollector(action_pattern)
    baseline_latencies = []

    async def record_sample(sample: Sample) -> None:
        collector.add_measurement(sample, sample.ruleset_name, sample)
        baseline_latencies.append(await measure_baseline_latency(baseline_member))

    async with open_harness(shard_count=2) as harness:
        baseline_member = await harness.start_baseline_bot()
        await harness.start_bot()
        round_runners = [
            await create_round_runner(harness, inputs, collector.is_selected, record_sample)
            for inputs in ALL_RULESET_INPUTS
        ]
        for run_round in round_runners * round_count:
            await run_round()
        back_to_back_latencies = [
            await measure_baseline_latency(baseline_member)
            for _ in range(BACK_TO_BACK_SAMPLE_COUNT)
        ]
    results = collector.get_results()
    baseline_seconds = median(baseline_latencies)
    report.print_heading(
        title,
        f"Medians over {round_count} rounds of each ruleset, {setup_description}, from sending "
        "the interaction to receiving its response. The baseline bot responds once after each "
        f"action, with a median of **{report.format_milliseconds(baseline_seconds)}** "
        f"({report.format_milliseconds(median(back_to_back_latencies))} back to back). Ratio is "
        "the slower ruleset's median divided by that baseline. Requests counts the Discord API "
        "requests until the result is visible, and its target is 1.",
    )
    print_latency_tables(results, baseline_seconds)


async def _create_round_runner(
    harness: BenchmarkHarness,
    inputs: RulesetInputs,
    is_selected: SamplePredicate,
    sample_callback: SampleCallback,
) -> RoundRunner:
    scenarios = await warm_up_bot(MissionDriver(harness.add_guild(), inputs), is_selected)

    async def run_round() -> None:
        await run_mission(MissionDriver(harness.add_guild(), inputs, sample_callback), scenarios)

    return run_round
