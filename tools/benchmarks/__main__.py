"""Run benchmarks, and print the results as Markdown tables. Without PART, run every part."""

import asyncio
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tools.benchmarks import report
from tools.benchmarks.errors import NoMatchingActionError
from tools.benchmarks.harness import create_disk_directory
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.parts import (
    action_latency,
    back_to_back_latency,
    concurrent_load,
    database_size,
    fsync_count,
    guild_isolation,
    import_export,
    journal_size,
    maintenance_commands,
    maintenance_delay,
    max_capacity,
    memory_usage,
    startup_time,
)

PART_MODULES = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        action_latency,
        back_to_back_latency,
        fsync_count,
        database_size,
        journal_size,
        max_capacity,
        import_export,
        concurrent_load,
        guild_isolation,
        memory_usage,
        startup_time,
        maintenance_commands,
        maintenance_delay,
    )
}


def parse_arguments(argv: Sequence[str] | None = None) -> Namespace:
    """Parse `argv`, which defaults to the process's arguments."""
    part_descriptions = (f"  {name:22}{module.__doc__}" for name, module in PART_MODULES.items())
    parser = ArgumentParser(
        prog="python -m tools.benchmarks",
        description=__doc__,
        epilog="\n".join(["parts:", *part_descriptions]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("part_names", nargs="*", metavar="PART")
    parser.add_argument(
        "--only",
        type=_validate_regex,
        default="",
        metavar="PATTERN",
        help="measure only actions that match this regex",
    )
    for flag, min_count, default_count, description in (
        ("--rounds", 1, 20, "round count, which slow parts cap"),
        ("--guilds", 1, 10_000, "guild count of the large database"),
        ("--entries", journal_size.SCALE_FACTOR, 10_000, "journal entry count of the long mission"),
        ("--actions", 1, 100_000, "action count of memory_usage"),
    ):
        parser.add_argument(
            flag,
            type=partial(_parse_count, min_count=min_count),
            default=default_count,
            help=f"{description} (default: %(default)s)",
        )
    arguments = parser.parse_args(argv)
    if unknown_names := [name for name in arguments.part_names if name not in PART_MODULES]:
        parser.error(
            f"unknown part: {', '.join(unknown_names)} (choose from {', '.join(PART_MODULES)})"
        )
    return arguments


def _parse_count(text: str, min_count: int) -> int:
    if not text.isdecimal() or int(text) < min_count:
        raise ArgumentTypeError(f"expected an integer of at least {min_count}, got {text!r}")
    return int(text)


def _validate_regex(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ArgumentTypeError(f"invalid regex {pattern!r}: {error}") from error
    return pattern


async def run_benchmarks(arguments: Namespace) -> None:
    """Run the parts in `arguments.part_names`, or all parts if it is empty."""
    report.print_system_info()
    with create_disk_directory() as cache_directory:
        options = BenchmarkOptions(
            round_count=arguments.rounds,
            action_pattern=arguments.only,
            guild_count=arguments.guilds,
            entry_count=arguments.entries,
            action_count=arguments.actions,
            cache_directory=Path(cache_directory),
        )
        for part_name in arguments.part_names or PART_MODULES:
            try:
                await PART_MODULES[part_name].run_benchmark(options)
            except NoMatchingActionError:
                print(f"\nNo action in part {part_name} matches {options.action_pattern!r}.")


if __name__ == "__main__":
    asyncio.run(run_benchmarks(parse_arguments()))
