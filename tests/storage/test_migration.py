"""Migrating a populated database to a simulated next release."""
import asyncio

import pytest

from bot.storage import schema
from bot.storage.backup import generate_backup_path
from bot.storage.errors import HostError
from bot.storage.migration import migrate_database, read_revision
from bot.storage.restore import restore_backup
from bot.storage.urls import create_sqlite_url
from tests.support.databases import execute_sql, read_all_rows, read_last_ids
from tests.support.releases import (
    ADD_COLUMN_SOURCE,
    HEAD_REVISION,
    NEXT_REVISION,
    create_next_release,
)


@pytest.fixture
def release_installer(tmp_path, monkeypatch):
    """A function that installs the next release's migrations."""

    def install_next_release(upgrade_source=ADD_COLUMN_SOURCE):
        migrations_directory = create_next_release(tmp_path, upgrade_source)
        monkeypatch.setattr(schema, "MIGRATIONS_DIRECTORY", migrations_directory)

    return install_next_release


def list_backups(url):
    return list(generate_backup_path(url).parent.glob("*"))


async def test_migration_at_head_revision_changes_nothing(populated_url):
    original_rows = await read_all_rows(populated_url)
    await migrate_database(populated_url)
    assert await read_all_rows(populated_url) == original_rows
    assert not list_backups(populated_url)


async def test_migration_preserves_rows_undo_data_and_counters(populated_url, release_installer):
    original_rows = await read_all_rows(populated_url)
    original_last_ids = await read_last_ids(populated_url)
    release_installer()
    await migrate_database(populated_url)
    assert await read_revision(populated_url) == NEXT_REVISION
    assert await execute_sql(populated_url, "SELECT rank FROM characters") == [(None,), (None,)]
    assert any(entry.undo_data for entry in original_rows["journal_entries"])
    assert await read_all_rows(populated_url) == original_rows
    assert await read_last_ids(populated_url) == original_last_ids


async def test_migration_tolerates_renamed_table(populated_url, release_installer):
    expected_last_ids = await read_last_ids(populated_url)
    expected_last_ids["renamed_spends"] = expected_last_ids.pop("spends")
    release_installer("op.rename_table('spends', 'renamed_spends')")
    await migrate_database(populated_url)
    assert await read_last_ids(populated_url) == expected_last_ids


async def test_migration_creates_backup_before_upgrade(populated_url, release_installer):
    original_rows = await read_all_rows(populated_url)
    release_installer()
    await migrate_database(populated_url)
    [backup_url] = map(create_sqlite_url, list_backups(populated_url))
    assert await read_revision(backup_url) == HEAD_REVISION
    assert await read_all_rows(backup_url) == original_rows


async def test_migration_aborts_if_backup_fails(populated_url, release_installer):
    release_installer()
    backup_directory = generate_backup_path(populated_url).parent
    backup_directory.parent.mkdir(exist_ok=True)
    backup_directory.write_text("A regular file at the backup directory's path.")
    with pytest.raises(FileExistsError):
        await migrate_database(populated_url)
    assert await read_revision(populated_url) == HEAD_REVISION


@pytest.mark.parametrize("table_name", ["missing_table", "characters"])
async def test_migration_rolls_back_on_sql_error_or_foreign_key_violation(
    populated_url, release_installer, table_name
):
    original_rows = await read_all_rows(populated_url)
    release_installer(f"{ADD_COLUMN_SOURCE}op.execute('DELETE FROM {table_name}')")
    with pytest.raises(HostError, match=f"{table_name}.*No changes were made"):
        await migrate_database(populated_url)
    assert await read_revision(populated_url) == HEAD_REVISION
    assert await read_all_rows(populated_url) == original_rows
    assert "rank" not in (await execute_sql(populated_url, "SELECT * FROM characters"))[0].keys()
    assert not list_backups(populated_url)


async def test_migration_rejects_newer_revision(database_url):
    await execute_sql(database_url, f"UPDATE alembic_version SET version_num = '{NEXT_REVISION}'")
    with pytest.raises(HostError, match="newer release.*Upgrade the bot"):
        await migrate_database(database_url)


async def test_concurrent_migrations_create_schema_once(uninitialized_database_url):
    await asyncio.gather(*(migrate_database(uninitialized_database_url) for _ in range(2)))
    version_rows = await execute_sql(uninitialized_database_url, "SELECT * FROM alembic_version")
    assert version_rows == [(HEAD_REVISION,)]


async def test_concurrent_migrations_upgrade_once(populated_url, release_installer):
    release_installer()
    await asyncio.gather(migrate_database(populated_url), migrate_database(populated_url))
    assert await read_revision(populated_url) == NEXT_REVISION
    assert len(list_backups(populated_url)) == 1


async def test_older_backup_migrates_after_restore(
    populated_url, uninitialized_database_url, release_installer
):
    release_installer()
    await migrate_database(populated_url)
    [backup_path] = list_backups(populated_url)
    await restore_backup(backup_path, uninitialized_database_url)
    backup_path.unlink()
    await migrate_database(uninitialized_database_url)
    assert await read_revision(uninitialized_database_url) == NEXT_REVISION
    assert await read_all_rows(uninitialized_database_url) == await read_all_rows(populated_url)
