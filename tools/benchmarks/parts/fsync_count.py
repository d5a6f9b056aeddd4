"""Calls of fsync and fdatasync per action, counted with strace."""

import asyncio
import shutil
from statistics import median_low
from typing import NamedTuple

from tools.benchmarks import report
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import BOT_COMMAND, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.runner import run_mission, warm_up_bot
from tools.benchmarks.samples import Sample, SampleCollector

# With -D, the bot remains the direct child process, and so receives the harness's signals.
STRACE_COMMAND = ("strace", "-D", "-f", "-qq", "--seccomp-bpf", "-e", "trace=fsync,fdatasync")
# The delay before reading the trace, so that the count includes commits after the response.
POST_RESPONSE_DELAY_SECONDS = 0.02
MAX_ROUND_COUNT = 3
REPORT_TITLE = "fsync count"


class _FsyncSummary(NamedTuple):
    action_name: str
    median_count: int
    max_count: int
    target_count: int
    is_target_met: bool


async def run_benchmark(options: BenchmarkOptions) -> None:
    if not shutil.which("strace"):
        report.print_heading(REPORT_TITLE, "Skipped: strace is not installed.")
        return
    collector: SampleCollector[None, int] = SampleCollector(options.action_pattern)

    async def count_new_fsync_calls() -> int:
        await asyncio.sleep(POST_RESPONSE_DELAY_SECONDS)
        return trace_file.read().count("sync(")

    async def record_fsync_count(sample: Sample) -> None:
        collector.add_measurement(sample, None, await count_new_fsync_calls())

    async with open_harness() as harness:
        trace_path = harness.working_directory / "strace.log"
        await harness.start_bot(command=(*STRACE_COMMAND, "-o", str(trace_path), *BOT_COMMAND))
        with trace_path.open() as trace_file:
            for inputs in ALL_RULESET_INPUTS:
                warm_up_driver = MissionDriver(harness.add_guild(), inputs)
                scenarios = await warm_up_bot(warm_up_driver, collector.is_selected)
                for _ in range(min(options.round_count, MAX_ROUND_COUNT)):
                    driver = MissionDriver(harness.add_guild(), inputs, record_fsync_count)
                    # Erasure truncates the WAL, so the next write has an extra fsync. Exclude it.
                    await driver.gm.run_command("settings", values=2)
                    await count_new_fsync_calls()
                    await run_mission(driver, scenarios)
    _print_report(collector)


def _print_report(collector: SampleCollector[None, int]) -> None:
    report.print_heading(
        REPORT_TITLE,
        "Calls of fsync and fdatasync by the bot process, from an interaction until shortly after "
        "its response, in both rulesets. SQLite's periodic checkpoint affects the maximum, not "
        "the median.",
    )
    summaries = [
        _summarize_action(sample, fsync_counts)
        for sample, counts_by_key in collector.get_results()
        for fsync_counts in counts_by_key.values()
    ]
    summaries.sort(key=lambda summary: (summary.is_target_met, -summary.target_count))
    report.print_table(("Action", "Median", "Max", "Target", "Met"), summaries)
    category_rows = []
    for category_name, target_count in (("Writes", 1), ("Reads", 0)):
        check_results = [
            summary.is_target_met for summary in summaries if summary.target_count == target_count
        ]
        if check_results:
            pass_count_text = report.format_pass_count(check_results)
            category_rows.append((category_name, target_count, pass_count_text, all(check_results)))
    report.print_table(("Category", "Target", "On target", "Met"), category_rows)


def _summarize_action(sample: Sample, fsync_counts: list[int]) -> _FsyncSummary:
    median_count, target_count = median_low(fsync_counts), int(sample.is_write)
    return _FsyncSummary(
        sample.name, median_count, max(fsync_counts), target_count, median_count == target_count
    )
