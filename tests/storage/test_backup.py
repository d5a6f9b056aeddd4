"""Creating and restoring backups."""
import asyncio
import stat

import pytest

from bot.storage.backup import create_backup
from bot.storage.errors import DatabaseInUseError, HostError
from bot.storage.migration import migrate_database, read_revision
from bot.storage.restore import restore_backup
from bot.storage.urls import create_sqlite_url, get_sqlite_path
from tests.support.databases import execute_sql, read_all_rows, read_last_ids
from tests.support.releases import HEAD_REVISION


@pytest.fixture
def backup_path(tmp_path):
    """A path with characters that are special in SQL and in URLs."""
    return tmp_path / "output" / "it's 100% safe?.db"


async def test_backup_is_single_owner_only_file_with_all_data(populated_url, backup_path):
    await create_backup(populated_url, backup_path)
    assert list(backup_path.parent.iterdir()) == [backup_path]
    assert stat.S_IMODE(backup_path.stat().st_mode) == 0o600
    backup_url = create_sqlite_url(backup_path)
    assert await read_all_rows(backup_url) == await read_all_rows(populated_url)
    assert await read_last_ids(backup_url) == await read_last_ids(populated_url)


async def test_backup_during_writes_is_consistent(database_url, sta_board, gm, backup_path):
    async def add_threat_during_backup():
        while not backup_task.done():
            await gm.run_command("threat", change=1)

    await gm.run_command("threat", change=1)
    backup_task = asyncio.create_task(create_backup(database_url, backup_path))
    await asyncio.gather(backup_task, add_threat_during_backup())
    backup_rows = await read_all_rows(create_sqlite_url(backup_path))
    [threat_change] = backup_rows["journal_entries"][-1].resource_changes
    assert backup_rows["missions"][0].threat == threat_change.after >= 5


async def test_backup_rejects_existing_file(database_url, tmp_path):
    existing_path = tmp_path / "notes"
    existing_path.write_text("Original content")
    with pytest.raises(HostError, match="already exists"):
        await create_backup(database_url, existing_path)
    assert existing_path.read_text() == "Original content"


async def test_backup_of_missing_database_creates_no_file(tmp_path, backup_path):
    with pytest.raises(HostError, match="missing.db does not exist"):
        await create_backup(create_sqlite_url(tmp_path / "missing.db"), backup_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.sqlite_only
async def test_restore_rejects_directory_and_database_itself(database_url, tmp_path):
    with pytest.raises(HostError, match="is a directory"):
        await restore_backup(tmp_path, database_url)
    with pytest.raises(HostError, match="the database itself"):
        await restore_backup(get_sqlite_path(database_url), database_url)


async def test_restore_copies_all_rows_without_modifying_backup(
    populated_url, uninitialized_database_url, backup_path
):
    await create_backup(populated_url, backup_path)
    backup_content = backup_path.read_bytes()
    await restore_backup(backup_path, uninitialized_database_url)
    assert await read_all_rows(uninitialized_database_url) == await read_all_rows(populated_url)
    assert backup_path.read_bytes() == backup_content


async def test_restore_replaces_data_repeatedly_and_keeps_replaced_data(populated_url, backup_path):
    await create_backup(populated_url, backup_path)
    backup_rows = await read_all_rows(populated_url)
    replaced_data_paths = {}
    for threat in (8, 9):
        await execute_sql(populated_url, f"UPDATE missions SET threat = {threat}")
        _, replaced_data_paths[threat] = await restore_backup(backup_path, populated_url)
        assert await read_all_rows(populated_url) == backup_rows
    for threat, path in replaced_data_paths.items():
        assert await execute_sql(create_sqlite_url(path), "SELECT threat FROM missions") == [
            (threat,)
        ]


async def test_restore_rejects_database_of_running_bot(database_url, service, backup_path):
    await create_backup(database_url, backup_path)
    await execute_sql(database_url, "INSERT INTO guilds (id, belief_limit) VALUES (7, 4)")
    await service.database.check_connection()
    with pytest.raises(DatabaseInUseError, match="Stop the bot"):
        await restore_backup(backup_path, database_url)
    assert await execute_sql(database_url, "SELECT id FROM guilds") == [(7,)]


@pytest.mark.sqlite_only
async def test_restore_replaces_corrupt_database_and_keeps_its_file(database_url, backup_path):
    await create_backup(database_url, backup_path)
    get_sqlite_path(database_url).write_bytes(corrupt_content := b"Invalid header" * 100)
    _, replaced_data_path = await restore_backup(backup_path, database_url)
    assert replaced_data_path.read_bytes() == corrupt_content
    assert await read_revision(database_url) == HEAD_REVISION


async def test_restore_preserves_tables_of_other_applications(postgres_url, backup_path):
    await execute_sql(postgres_url, "CREATE TABLE notes AS SELECT 1 AS id")
    await create_backup(postgres_url, backup_path)
    await restore_backup(backup_path, postgres_url)
    assert await execute_sql(postgres_url, "SELECT id FROM notes") == [(1,)]


async def test_revision_0001_backup_restores_and_migrates(revision_0001_url, backup_path, tmp_path):
    target_url = create_sqlite_url(tmp_path / "restored.db")
    await create_backup(revision_0001_url, backup_path)
    assert await restore_backup(backup_path, target_url) == (1, None)
    assert await read_revision(target_url) == "0001"
    [restored_last_id] = set((await read_last_ids(target_url)).values())
    await migrate_database(target_url)
    assert await execute_sql(target_url, "SELECT id, belief_limit FROM guilds") == [(7, 4)]
    last_ids = await read_last_ids(target_url)
    assert last_ids["missions"] == last_ids["journal_entries"] == restored_last_id > 0


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    "corrupt_content, error_pattern",
    [
        (lambda content: content[: len(content) // 2], "malformed"),
        (lambda content: content[:-4096] + bytes(4096), "is corrupt|malformed"),
        (lambda content: b"Invalid header" * 100, "not a database"),
        (lambda content: b"", "not a database"),
    ],
)
async def test_restore_rejects_corrupt_backup_and_reports_path(
    populated_url, uninitialized_database_url, backup_path, corrupt_content, error_pattern
):
    await create_backup(populated_url, backup_path)
    backup_path.write_bytes(corrupt_content(backup_path.read_bytes()))
    with pytest.raises(HostError, match=f"safe.*({error_pattern})"):
        await restore_backup(backup_path, uninitialized_database_url)
    assert not get_sqlite_path(uninitialized_database_url).exists()
