"""Duration of the CLI's check, backup, restore and copy commands."""

import asyncio
import os
import sys
from pathlib import Path
from time import perf_counter

from sqlalchemy.engine import URL

from bot.cli import PROGRAM_NAME
from bot.storage.urls import create_sqlite_url
from tools.benchmarks import report, seeding
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.harness import BenchmarkHarness, format_database_url, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.queries import count_journal_entries
from tools.postgres import find_binary_directory, run_temporary_postgres

EXECUTABLE_PATH = Path(sys.executable).with_name(PROGRAM_NAME)
COMMAND_NAMES = ("check", "backup", "restore", "copy")


async def run_benchmark(options: BenchmarkOptions) -> None:
    small_database_path = options.cache_directory / "small.db"
    await seeding.create_small_database(small_database_path)
    large_database_path = await seeding.get_or_create_large_database(
        options.cache_directory, options.guild_count
    )
    rows = []
    for database_path, should_restore in (
        (small_database_path, True),
        (large_database_path, False),
    ):
        async with open_harness() as harness:
            durations = await _measure_commands(harness, database_path, should_restore)
        duration_cells = (
            f"{durations[command_name]:,.2f} s" if command_name in durations else None
            for command_name in COMMAND_NAMES
        )
        row_counts_text = seeding.format_row_counts(database_path)
        size_text = report.format_size(database_path.stat().st_size)
        rows.append((row_counts_text, size_text, *duration_cells))
    report.print_heading(
        "Maintenance commands",
        "One run of each command, from process start to exit. These have no target. Durations "
        "include importing discord.py, which the redirect to the fake Discord requires. `restore` "
        "shares its implementation with `copy`, so it is skipped for the large database. The "
        "destination of `copy` is PostgreSQL"
        + (" on this machine." if find_binary_directory() else ", which is not installed."),
    )
    report.print_table(("Database", "Size", *COMMAND_NAMES), rows)


async def _measure_commands(
    harness: BenchmarkHarness, source_path: Path, should_restore: bool
) -> dict[str, float]:
    """Return the duration in seconds of each command that was run, by command name."""
    backup_path = harness.working_directory / "backup.db"
    restored_path = harness.working_directory / "restored.db"
    durations = {
        "check": await _measure_command(harness, source_path, "check"),
        "backup": await _measure_command(harness, source_path, "backup", backup_path),
    }
    await _check_entry_count(source_path, create_sqlite_url(backup_path))
    if should_restore:
        durations["restore"] = await _measure_command(
            harness, restored_path, "restore", backup_path
        )
        await _check_entry_count(source_path, create_sqlite_url(restored_path))
    if find_binary_directory():
        with run_temporary_postgres() as postgres_url:
            durations["copy"] = await _measure_command(harness, postgres_url, "copy", source_path)
            await _check_entry_count(source_path, postgres_url)
    return durations


async def _measure_command(
    harness: BenchmarkHarness, database: Path | URL, command_name: str, *arguments: Path
) -> float:
    """Run the CLI with DATABASE_URL set to `database`, and return the duration in seconds."""
    environment = {
        **os.environ,
        **harness.discord.build_environment(),
        "DATABASE_URL": format_database_url(database),
    }
    start_time = perf_counter()
    process = await asyncio.create_subprocess_exec(
        EXECUTABLE_PATH,
        command_name,
        *arguments,
        cwd=harness.working_directory,
        env=environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    if process.returncode:
        raise BenchmarkError(
            f"{command_name} exited with code {process.returncode}:\n{output.decode()}"
        )
    return perf_counter() - start_time


async def _check_entry_count(source_path: Path, destination_url: URL) -> None:
    """Raise BenchmarkError unless both databases have the same journal entry count."""
    expected_count = await count_journal_entries(create_sqlite_url(source_path))
    actual_count = await count_journal_entries(destination_url)
    if actual_count != expected_count:
        raise BenchmarkError(
            f"{destination_url!r} has {actual_count} journal entries, "
            f"expected {expected_count} as in {source_path}."
        )
