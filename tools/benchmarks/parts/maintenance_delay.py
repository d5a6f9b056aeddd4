"""Delay of one guild's rolls during VACUUM, the daily backup and the erase-user command."""

import asyncio
import os
from collections.abc import Awaitable
from datetime import date
from pathlib import Path
from statistics import median
from time import perf_counter

from bot.service.game_service import GameService
from bot.storage.backup import create_backup
from bot.storage.daily_backups import create_daily_backup
from bot.storage.database import Database
from bot.storage.sqlite_vacuum import MAX_FAST_VACUUM_BYTES
from bot.storage.urls import create_sqlite_url
from tools.benchmarks import report, seeding
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.harness import BOT_COMMAND, create_disk_directory, format_database_url
from tools.benchmarks.options import BenchmarkOptions
from tools.fake_discord import FakeDiscord, Member
from tools.in_process_bot import run_bot_in_process
from tools.scenarios import start_sta_mission

ROLL_INTERVAL_SECONDS = 0.05
MAX_DELAY_SECONDS = 0.25


async def run_benchmark(options: BenchmarkOptions) -> None:
    large_database_path = await seeding.get_or_create_large_database(
        options.cache_directory, options.guild_count
    )
    with create_disk_directory() as working_directory:
        database_path = Path(working_directory, "game.db")
        await create_backup(create_sqlite_url(large_database_path), database_path)
        rows = await _measure_jobs(database_path)
    report.print_heading(
        "Delay during maintenance",
        f"One guild rolls every {ROLL_INTERVAL_SECONDS * 1000:.0f} ms, or continuously during "
        "the purge, on a database of "
        f"{report.format_size(large_database_path.stat().st_size)}. The bot shares its process "
        "with the fake Discord, so that the jobs can be started on demand. While the guild rolls, "
        f"VACUUM runs only on a database of up to {report.format_size(MAX_FAST_VACUUM_BYTES)}. "
        "Otherwise it is postponed until the bot is idle or restarts.",
    )
    target_text = f"≤ {MAX_DELAY_SECONDS * 1000:.0f} ms"
    report.print_table(("Job", "Duration", "Median delay", "Max delay", target_text), rows)


async def _measure_jobs(database_path: Path) -> list[report.Row]:
    url = create_sqlite_url(database_path)
    database = Database(url)
    try:
        async with FakeDiscord(should_validate=False) as discord:
            async with run_bot_in_process(discord, GameService(database)) as bot:
                guild = discord.add_guild()
                gm, player, other_player = map(guild.add_member, ("gm", "ann", "ben"))
                await start_sta_mission(gm, player, other_player)
                await bot.retention.update_retention_statuses()
                purge_task = asyncio.create_task(database.purge_erased_data())
                # A short VACUUM could otherwise run between two rolls.
                purge_cells = await _measure_delays(player, purge_task, interval_seconds=0)
                purge_label = "Purge, VACUUM " + (
                    "completed" if purge_task.result() else "postponed"
                )
                return [
                    (purge_label, *purge_cells),
                    (
                        "Daily backup",
                        *await _measure_delays(player, create_daily_backup(url, date.today())),
                    ),
                    (
                        "`erase-user`",
                        *await _measure_delays(
                            player, _run_erase_user(database_path, other_player.id)
                        ),
                    ),
                ]
    finally:
        await database.close()


async def _measure_delays(
    player: Member, job: Awaitable[object], interval_seconds: float = ROLL_INTERVAL_SECONDS
) -> report.Row:
    """Roll until `job` completes. A late wake-up counts as delay, like a late response."""
    start_time, task = perf_counter(), asyncio.ensure_future(job)
    delays_seconds = []
    while not task.done():
        due_time = perf_counter() + interval_seconds
        await asyncio.sleep(interval_seconds)
        await player.run_command("roll", stats="Daring + Security", difficulty=1)
        delays_seconds.append(perf_counter() - due_time)
    await task
    return (
        f"{perf_counter() - start_time:,.1f} s",
        report.format_milliseconds(median(delays_seconds)),
        report.format_milliseconds(max(delays_seconds)),
        max(delays_seconds) <= MAX_DELAY_SECONDS,
    )


async def _run_erase_user(database_path: Path, user_id: int) -> None:
    process = await asyncio.create_subprocess_exec(
        *BOT_COMMAND,
        "erase-user",
        str(user_id),
        cwd=database_path.parent,
        env={**os.environ, "DATABASE_URL": format_database_url(database_path)},
        stdout=asyncio.subprocess.DEVNULL,
    )
    if exit_code := await process.wait():
        raise BenchmarkError(f"erase-user exited with code {exit_code}.")
