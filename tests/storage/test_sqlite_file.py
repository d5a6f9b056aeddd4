"""A running bot refuses transactions once its SQLite files are no longer at their paths."""
import shutil

import pytest

from bot.storage.backup import create_backup
from bot.storage.errors import DatabaseUnavailableError
from bot.storage.sqlite_file import get_wal_path
from bot.storage.urls import get_sqlite_path
from tests.storage.items import GUILD_ID, add_item, get_item_count

pytestmark = pytest.mark.sqlite_only

FILE_OPERATIONS = {
    "delete": lambda database_path, backup_path: database_path.unlink(),
    "delete_wal": lambda database_path, backup_path: get_wal_path(database_path).unlink(),
    "replace": lambda database_path, backup_path: backup_path.replace(database_path),
    "overwrite": lambda database_path, backup_path: shutil.copyfile(backup_path, database_path),
}


@pytest.mark.parametrize("operation_name", FILE_OPERATIONS)
async def test_write_is_refused_after_file_operation(
    database, database_url, tmp_path, operation_name
):
    backup_path = tmp_path / "backup.db"
    await create_backup(database_url, backup_path)
    FILE_OPERATIONS[operation_name](get_sqlite_path(database_url), backup_path)
    with pytest.raises(DatabaseUnavailableError, match="deleted, moved or replaced"):
        await database.write(GUILD_ID, add_item)


async def test_writes_resume_after_file_is_moved_back(database, database_url, tmp_path):
    database_path = get_sqlite_path(database_url)
    moved_path = database_path.rename(tmp_path / "moved.db")
    with pytest.raises(DatabaseUnavailableError):
        await database.write(GUILD_ID, add_item)
    assert not database_path.exists()
    moved_path.rename(database_path)
    await database.write(GUILD_ID, add_item)
    assert await database.read(get_item_count) == 1
