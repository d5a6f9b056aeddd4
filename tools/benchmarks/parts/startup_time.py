"""Time from process start to the first response."""

from collections import defaultdict
from time import perf_counter

from tools.benchmarks import report, seeding
from tools.benchmarks.baseline_bot import BASELINE_COMMAND_NAME, BASELINE_RESPONSE_TEXT
from tools.benchmarks.harness import BASELINE_BOT_COMMAND, BOT_COMMAND, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.responses import check_response
from tools.benchmarks.samples import compute_medians

# An exclusive upper bound on the startup time, as a multiple of the baseline bot's.
MAX_STARTUP_RATIO = 3
MAX_ROUND_COUNT = 5
BASELINE_LABEL = "Baseline bot"


async def run_benchmark(options: BenchmarkOptions) -> None:
    durations_by_label: dict[str, list[float]] = defaultdict(list)
    large_database_path = await seeding.get_or_create_large_database(
        options.cache_directory, options.guild_count
    )
    round_count = min(options.round_count, MAX_ROUND_COUNT)
    async with open_harness(seeding.SHARD_COUNT) as harness:
        member = harness.add_guild().add_member("member")
        for round_index in range(round_count):
            new_database_path = harness.working_directory / f"new-{round_index}.db"
            for label, command, database_path in (
                # Unregisters the bot's commands, so that the bot may create a database.
                (BASELINE_LABEL, BASELINE_BOT_COMMAND, new_database_path),
                ("First start, which creates the database", BOT_COMMAND, new_database_path),
                ("Restart", BOT_COMMAND, new_database_path),
                (f"Restart with {options.guild_count:,} guilds", BOT_COMMAND, large_database_path),
            ):
                start_time = perf_counter()
                process = await harness.spawn_bot(0, command, database_path)
                response = await member.run_command(BASELINE_COMMAND_NAME)
                durations_by_label[label].append(perf_counter() - start_time)
                if label == BASELINE_LABEL:
                    check_response(response, BASELINE_RESPONSE_TEXT)
                else:
                    check_response(response, "/roll", is_ephemeral=True)
                await process.stop_process()
    _print_report(compute_medians(durations_by_label), round_count)


def _print_report(median_seconds_by_label: dict[str, float], round_count: int) -> None:
    report.print_heading(
        "Startup time",
        "From process start to the response to a command that is sent as soon as the bot "
        "connects. This excludes discord.py's `guild_ready_timeout` before `on_ready`, which "
        f"would add two seconds to both bots. Medians over {round_count} interleaved rounds.",
    )
    baseline_seconds = median_seconds_by_label[BASELINE_LABEL]
    rows = []
    for label, duration_seconds in median_seconds_by_label.items():
        ratio = duration_seconds / baseline_seconds
        ratio_cells: report.Row = (report.format_ratio(ratio), ratio < MAX_STARTUP_RATIO)
        if label == BASELINE_LABEL:
            ratio_cells = (None, None)
        rows.append((label, report.format_milliseconds(duration_seconds), *ratio_cells))
    report.print_table(("Startup", "Duration", "Ratio", f"< {MAX_STARTUP_RATIO}×"), rows)
