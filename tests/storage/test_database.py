"""Atomicity, isolation and cancellation of transactions."""
import asyncio
import logging

import pytest
from sqlalchemy import select, text

from bot.storage.database import Database
from tests.storage.items import GUILD_ID, Item, add_item, await_in_operation, get_item_count


async def test_write_rolls_back_on_exception(database):
    def add_item_and_raise(session):
        add_item(session)
        session.flush()
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await database.write(GUILD_ID, add_item_and_raise)
    assert await database.read(get_item_count) == 0


async def test_write_flushes_session_delete(database):
    await database.write(GUILD_ID, add_item)
    await database.write(GUILD_ID, lambda session: session.delete(session.scalar(select(Item))))
    assert await database.read(get_item_count) == 0


async def test_read_does_not_flush(database):
    await database.read(add_item)
    assert await database.read(get_item_count) == 0


async def test_read_uses_one_snapshot(database):
    def count_items_around_write(session):
        initial_count = get_item_count(session)
        await_in_operation(session, database.write(GUILD_ID, add_item))
        return initial_count, get_item_count(session)

    assert await database.read(count_items_around_write) == (0, 0)
    assert await database.read(get_item_count) == 1


async def test_read_is_not_blocked_by_write(database):
    def read_during_write(session):
        add_item(session)
        session.flush()
        return await_in_operation(session, database.read(get_item_count))

    assert await database.write(GUILD_ID, read_during_write) == 0


async def test_close_completes_write_of_cancelled_caller(database):
    started_event = asyncio.Event()

    def set_event_and_add_item(session):
        started_event.set()
        add_item(session)

    write_task = asyncio.create_task(database.write(GUILD_ID, set_event_and_add_item))
    await started_event.wait()
    write_task.cancel()
    await database.close()
    assert await database.read(get_item_count) == 1


async def test_write_does_not_inherit_read_isolation_level(postgres_url):
    # A REPEATABLE READ snapshot would predate the guild lock, and miss the preceding write.
    def get_isolation_level(session):
        return session.scalar(text("SHOW transaction_isolation"))

    database = Database(postgres_url)
    read_isolation_level = await database.read(get_isolation_level)
    write_isolation_level = await database.write(GUILD_ID, get_isolation_level)
    await database.close()
    assert (read_isolation_level, write_isolation_level) == ("repeatable read", "read committed")


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    "pragma_name, expected_value",
    [("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1), ("secure_delete", 1)],
)
async def test_sqlite_connection_has_pragma(database, pragma_name, expected_value):
    statement = text(f"PRAGMA {pragma_name}")
    assert await database.read(lambda session: session.scalar(statement)) == expected_value


@pytest.mark.sqlite_only
async def test_empty_transaction_makes_two_driver_calls(database, caplog):
    # aiosqlite logs each call that it runs on its thread.
    with caplog.at_level(logging.DEBUG, "aiosqlite"):
        await database.read(lambda session: None)
        await database.write(GUILD_ID, lambda session: None)
    driver_calls = [message for message in caplog.messages if message.startswith("executing")]
    assert ["BEGIN" in driver_call for driver_call in driver_calls] == [True, False, True, False]
