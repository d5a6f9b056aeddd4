"""The heartbeat behind the health command, and the schedule of the daily backup."""
import asyncio
import logging
import os
from pathlib import Path

import pytest

from bot import background_jobs
from bot.background_jobs import run_background_jobs
from bot.health import get_heartbeat_path, run_health_check
from bot.lifecycle import cancel_task
from bot.settings import Settings
from bot.storage.backup import create_backup
from bot.storage.errors import HostError
from bot.storage.urls import get_sqlite_path
from tests.hosting.helpers import TIMEOUT_SECONDS, run_supervisor
from tests.support.databases import format_database_url
from tests.support.engine_events import register_engine_listener

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def shorten_intervals(monkeypatch):
    for name in ("HEARTBEAT", "CONNECTION_POLL", "BACKUP_CHECK"):
        monkeypatch.setattr(background_jobs, f"{name}_INTERVAL_SECONDS", 0.005)


@pytest.fixture
def settings(database_url):
    return Settings(database_url=format_database_url(database_url))


async def assert_unhealthy(settings):
    with pytest.raises(HostError, match="Unhealthy"):
        await run_health_check(settings)


async def test_health_check_succeeds_only_while_connected(
    discord, supervisor, service, settings, capsys
):
    async with run_background_jobs(settings, service.database, supervisor):
        await supervisor.log_in()
        await assert_unhealthy(settings)
        task = asyncio.create_task(supervisor.run_forever())
        await discord.wait_until(get_heartbeat_path(settings).exists, TIMEOUT_SECONDS)
        await run_health_check(settings)
        assert "Healthy" in capsys.readouterr().out
        await supervisor.bot.get_shard(0).disconnect()
        assert not supervisor.is_connected
        await cancel_task(task)
    await assert_unhealthy(settings)


async def test_deleted_database_is_logged_and_stops_heartbeat(
    discord, supervisor, service, settings, caplog
):
    heartbeat_path = get_heartbeat_path(settings)
    async with run_supervisor(discord, supervisor):
        async with run_background_jobs(settings, service.database, supervisor):
            await discord.wait_until(heartbeat_path.exists, TIMEOUT_SECONDS)
            get_sqlite_path(settings.url).unlink()
            await discord.wait_until(lambda: "heartbeat failed" in caplog.text, TIMEOUT_SECONDS)
            os.utime(heartbeat_path, (0, 0))
            caplog.clear()
            await discord.wait_until(lambda: "heartbeat failed" in caplog.text, TIMEOUT_SECONDS)
            await assert_unhealthy(settings)


async def test_daily_backup_is_logged_and_retried_after_failure(
    discord, supervisor, service, settings, caplog, monkeypatch
):
    monkeypatch.setattr(background_jobs, "FIRST_BACKUP_DELAY_SECONDS", 0)
    caplog.set_level(logging.INFO, "bot")
    await supervisor.log_in()
    (obstructing_file := Path("backups")).touch()
    async with run_background_jobs(settings, service.database, supervisor):
        await discord.wait_until(lambda: "daily backup failed" in caplog.text, TIMEOUT_SECONDS)
        obstructing_file.unlink()
        await discord.wait_until(lambda: "Created and verified" in caplog.text, TIMEOUT_SECONDS)
    assert list(Path("backups/daily").glob("game-*.db"))


async def test_replaced_database_is_not_backed_up(
    discord, supervisor, service, settings, caplog, monkeypatch
):
    monkeypatch.setattr(background_jobs, "FIRST_BACKUP_DELAY_SECONDS", 0)
    await supervisor.log_in()
    await service.database.check_connection()
    await create_backup(settings.url, other_path := Path("other.db"))
    other_path.replace(get_sqlite_path(settings.url))
    async with run_background_jobs(settings, service.database, supervisor):
        await discord.wait_until(lambda: "daily backup failed" in caplog.text, TIMEOUT_SECONDS)
    assert not Path("backups").exists()


async def test_shutdown_during_daily_backup_leaves_no_partial_file(
    supervisor, service, settings, error_log, monkeypatch
):
    def detect_backup(_connection, _cursor, statement, *_arguments):
        if statement.startswith("VACUUM INTO"):
            backup_started_event.set()

    monkeypatch.setattr(background_jobs, "FIRST_BACKUP_DELAY_SECONDS", 0)
    backup_started_event = asyncio.Event()
    await supervisor.log_in()
    with register_engine_listener("before_cursor_execute", detect_backup):
        async with run_background_jobs(settings, service.database, supervisor):
            await asyncio.wait_for(backup_started_event.wait(), TIMEOUT_SECONDS)
    assert not list(Path("backups/daily").glob("incomplete-*"))
