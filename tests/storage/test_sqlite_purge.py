"""Erased rows leave SQLite's files, while other transactions continue."""
import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import text

from bot.storage import sqlite_purge, sqlite_vacuum
from bot.storage.migration import migrate_database
from bot.storage.sqlite_file import get_wal_path
from bot.storage.urls import get_sqlite_path
from tests.storage.items import GUILD_ID, Item, add_item
from tests.support.databases import execute_sql

pytestmark = pytest.mark.sqlite_only

ERASED_TEXT = "Erased!"
ITEM_COUNT = 600
TIMEOUT_SECONDS = 30


@pytest.fixture(autouse=True)
def shorten_retry_interval(monkeypatch):
    monkeypatch.setattr(sqlite_purge, "RETRY_INTERVAL_SECONDS", 0.001)


@pytest.fixture
def database_path(database_url):
    return get_sqlite_path(database_url)


@pytest.fixture
def large_database(database, database_path, monkeypatch):
    """A database above MAX_FAST_VACUUM_BYTES, with remnants of erased rows."""
    monkeypatch.setattr(sqlite_vacuum, "MAX_FAST_VACUUM_BYTES", database_path.stat().st_size)
    insert_and_erase_items(database_path, secure_delete="OFF")
    return database


async def is_vacuum_pending(url):
    return await execute_sql(url, "PRAGMA user_version") != [(0,)]


def has_erased_text(database_path):
    content = database_path.read_bytes() + get_wal_path(database_path).read_bytes()
    return ERASED_TEXT.encode() in content


def insert_and_erase_items(database_path, secure_delete):
    """Erase every other item, from index, table and overflow pages. Return the remaining rows."""
    random = Random(1)
    items = [
        (
            item_id,
            f"{item_id}" + (ERASED_TEXT if item_id % 2 else "Kept") * random.choice((1, 9, 900)),
        )
        for item_id in random.sample(range(ITEM_COUNT), ITEM_COUNT)
    ]
    with closing(sqlite3.connect(database_path)) as connection, connection:
        connection.execute(f"PRAGMA secure_delete={secure_delete}")
        connection.execute("CREATE INDEX item_names ON items (name)")
        connection.executemany("INSERT INTO items VALUES (?, ?)", items)
        connection.execute("DELETE FROM items WHERE id % 2")
    return sorted(item for item in items if item[0] % 2 == 0)


async def test_truncate_wal_empties_wal_file(database, database_path):
    await database.write(GUILD_ID, add_item)
    assert get_wal_path(database_path).stat().st_size > 0
    await database.truncate_wal()
    assert get_wal_path(database_path).stat().st_size == 0


async def test_truncation_blocked_by_reader_allows_writes_and_completes_later(
    database, database_path
):
    async def wait_until_erased():
        while has_erased_text(database_path):
            await asyncio.sleep(0.001)

    await database.write(GUILD_ID, lambda session: session.add(Item(name=ERASED_TEXT)))
    with closing(sqlite3.connect(database_path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM items")
        await database.write(GUILD_ID, lambda session: session.execute(text("DELETE FROM items")))
        await database.truncate_wal()
        await database.write(GUILD_ID, add_item)
        assert has_erased_text(database_path)
    await asyncio.wait_for(wait_until_erased(), TIMEOUT_SECONDS)


@pytest.mark.parametrize("secure_delete", ["ON", "OFF"])
async def test_purge_removes_erased_text_and_preserves_rows(
    database, database_url, database_path, secure_delete
):
    expected_rows = insert_and_erase_items(database_path, secure_delete)
    await database.truncate_wal()
    assert has_erased_text(database_path)
    assert await database.purge_erased_data()
    assert not has_erased_text(database_path)
    assert not await is_vacuum_pending(database_url)
    assert await execute_sql(database_url, "SELECT * FROM items ORDER BY id") == expected_rows
    assert await execute_sql(database_url, "PRAGMA integrity_check") == [("ok",)]


async def test_vacuum_requires_request(large_database, database_path):
    assert await large_database.run_pending_vacuum(can_block_writes=True)
    assert has_erased_text(database_path)


async def test_large_database_is_vacuumed_once_idle(large_database, database_path):
    assert not await large_database.purge_erased_data()
    assert has_erased_text(database_path)
    last_write_time = time.time() - sqlite_vacuum.MIN_IDLE_SECONDS
    os.utime(get_wal_path(database_path), (last_write_time, last_write_time))
    assert await large_database.run_pending_vacuum()
    assert not has_erased_text(database_path)


async def test_vacuum_blocked_by_reader_remains_pending(database, database_url, database_path):
    with closing(sqlite3.connect(database_path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM items")
        assert not await database.purge_erased_data()
    assert await is_vacuum_pending(database_url)


async def test_erasure_during_vacuum_remains_pending(database, database_url, monkeypatch):
    def vacuum_and_request(connection, data_directory):
        vacuum_database(connection, data_directory)
        sqlite_vacuum.request_vacuum(connection)

    vacuum_database = sqlite_vacuum.vacuum_database
    monkeypatch.setattr(sqlite_vacuum, "vacuum_database", vacuum_and_request)
    await database.purge_erased_data()
    assert await is_vacuum_pending(database_url)


async def test_insufficient_disk_space_is_logged_and_vacuum_remains_pending(
    database, database_url, database_path, monkeypatch, caplog
):
    disk_usage = shutil.disk_usage(database_path)._replace(free=database_path.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: disk_usage)
    await database.truncate_wal()
    assert not await database.run_pending_vacuum(can_block_writes=True)
    [record] = caplog.records
    assert record.levelname == "WARNING" and "disk space" in record.getMessage()
    assert await is_vacuum_pending(database_url)


async def test_vacuum_uses_data_directory_for_temporary_files(
    database, database_url, database_path
):
    assert await database.purge_erased_data()
    rows = await execute_sql(database_url, "PRAGMA temp_store_directory")
    assert rows == [(str(database_path.resolve().parent),)]


async def test_only_upgrade_requests_vacuum(database_url, revision_0001_url):
    await migrate_database(revision_0001_url)
    assert await is_vacuum_pending(revision_0001_url)
    assert not await is_vacuum_pending(database_url)
