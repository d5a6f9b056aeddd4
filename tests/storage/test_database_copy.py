"""Copying a SQLite database to PostgreSQL."""
import pytest

from bot.storage import database_copy
from bot.storage.database_copy import copy_database
from bot.storage.errors import HostError
from bot.storage.migration import migrate_database, read_revision
from tests.support.databases import execute_sql, read_all_rows, read_last_ids

pytestmark = pytest.mark.sqlite_only


async def test_copy_preserves_all_rows(
    populated_url, uninitialized_postgres_url, monkeypatch, capsys
):
    monkeypatch.setattr(database_copy, "BATCH_ROW_COUNT", 2)
    row_count = await copy_database(
        populated_url, uninitialized_postgres_url, should_show_progress=True
    )
    source_rows = await read_all_rows(populated_url)
    assert await read_all_rows(uninitialized_postgres_url) == source_rows
    assert row_count == sum(map(len, source_rows.values()))
    assert f"{row_count}/{row_count}" in capsys.readouterr().err


async def test_copy_preserves_sql_null_in_json_column(populated_url, postgres_url):
    await copy_database(populated_url, postgres_url)
    query = "SELECT id FROM journal_entries WHERE undo_data IS NULL ORDER BY id"
    assert await execute_sql(postgres_url, query) == await execute_sql(populated_url, query) != []


async def test_copy_does_not_reuse_id_of_deleted_row(populated_url, postgres_url):
    await copy_database(populated_url, postgres_url)
    assert await read_last_ids(postgres_url) == await read_last_ids(populated_url)
    assert await execute_sql(postgres_url, "SELECT max(id) FROM characters") == [(2,)]
    assert await execute_sql(postgres_url, "SELECT nextval('characters_id_seq')") == [(4,)]


async def test_copy_of_revision_0001_migrates(revision_0001_url, uninitialized_postgres_url):
    await copy_database(revision_0001_url, uninitialized_postgres_url)
    assert await read_revision(uninitialized_postgres_url) == "0001"
    await migrate_database(uninitialized_postgres_url)
    assert await execute_sql(uninitialized_postgres_url, "SELECT id FROM guilds") == [(7,)]


async def test_copy_rejects_non_empty_target(populated_url, postgres_url):
    await execute_sql(postgres_url, "INSERT INTO guilds (id, belief_limit) VALUES (7, 4)")
    with pytest.raises(HostError, match="not empty"):
        await copy_database(populated_url, postgres_url)
    assert await execute_sql(postgres_url, "SELECT id FROM guilds") == [(7,)]


async def test_copy_replaces_application_id_of_empty_target(database_url, postgres_url):
    for application_id, url in enumerate((database_url, postgres_url), start=1):
        await execute_sql(url, f"INSERT INTO discord_application VALUES ({application_id})")
    await copy_database(database_url, postgres_url)
    assert await execute_sql(postgres_url, "SELECT * FROM discord_application") == [(1,)]


async def test_failed_copy_rolls_back_target(populated_url, uninitialized_postgres_url):
    # Only SQLite accepts a value that exceeds its VARCHAR length.
    await execute_sql(populated_url, f"UPDATE spends SET effect = '{'x' * 99}'")
    with pytest.raises(HostError, match="too long"):
        await copy_database(populated_url, uninitialized_postgres_url)
    assert await read_revision(uninitialized_postgres_url) is None


async def test_copy_rejects_database_of_running_bot(
    database_url, sta_board, uninitialized_database_url
):
    # Skips the driver's default busy timeout of 5 seconds.
    source_url = database_url.set(query={"timeout": "0"})
    with pytest.raises(HostError, match="Stop the bot"):
        await copy_database(source_url, uninitialized_database_url)
