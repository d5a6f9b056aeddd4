"""Creation, verification and rotation of the daily backups."""
import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.storage.backup import get_backup_directory
from bot.storage.daily_backups import create_daily_backup
from bot.storage.errors import HostError
from bot.storage.urls import create_sqlite_url
from tests.support.databases import execute_sql

TODAY = date(2022, 7, 10)


@pytest.fixture
def daily_directory(database_url):
    directory = get_backup_directory(database_url) / "daily"
    directory.mkdir(parents=True)
    return directory


@pytest.fixture
def previous_backup_paths(database_url, daily_directory):
    """Placeholders for the backups of the last seven days, newest first."""
    paths = [
        daily_directory / f"{Path(database_url.database).stem}-{TODAY - timedelta(days)}.db"
        for days in range(1, 8)
    ]
    for path in paths:
        path.touch()
    return paths


async def test_daily_backup_is_created_once_per_day(database_url, daily_directory, capsys):
    for guild_id in (1, 2):
        await execute_sql(
            database_url, f"INSERT INTO guilds (id, belief_limit) VALUES ({guild_id}, 4)"
        )
        await create_daily_backup(database_url, TODAY)
    [backup_path] = daily_directory.iterdir()
    assert await execute_sql(create_sqlite_url(backup_path), "SELECT id FROM guilds") == [(1,)]
    assert not capsys.readouterr().err


async def test_rotation_deletes_only_oldest_daily_backup(
    database_url, daily_directory, previous_backup_paths
):
    for name in (
        "2020-01-01-203000.db",
        "other-2020-01-01.db",
        f"{previous_backup_paths[-1].name}.gz",
    ):
        (daily_directory / name).touch()
    original_paths = set(daily_directory.iterdir())
    await create_daily_backup(database_url, TODAY)
    assert original_paths - set(daily_directory.iterdir()) == {previous_backup_paths[-1]}


async def test_only_old_partial_backup_is_deleted(database_url, daily_directory):
    old_directory, new_directory = (daily_directory / f"incomplete-{name}" for name in "ab")
    for directory in (old_directory, new_directory):
        directory.mkdir()
        (directory / "partial.db").touch()
    os.utime(old_directory, (0, 0))
    await create_daily_backup(database_url, TODAY)
    assert list(daily_directory.glob("incomplete-*")) == [new_directory]


@pytest.mark.sqlite_only
async def test_failed_verification_keeps_previous_backups(
    database_url, daily_directory, previous_backup_paths
):
    with closing(sqlite3.connect(database_url.database)) as connection, connection:
        connection.execute("CREATE TABLE orphans (guild_id REFERENCES guilds)")
        connection.execute("INSERT INTO orphans VALUES (7)")
    with pytest.raises(HostError, match="Foreign key violation"):
        await create_daily_backup(database_url, TODAY)
    assert set(daily_directory.iterdir()) == set(previous_backup_paths)
