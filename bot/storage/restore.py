"""Replacing a database with a backup. The replaced data is kept in the backup directory."""
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import inspect, text
from sqlalchemy.engine import URL, Connection
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema
from bot.storage.backup import create_backup, create_temporary_file, generate_backup_path
from bot.storage.connections import open_exclusive_transaction, open_read_connection
from bot.storage.database_copy import copy_tables, open_copy_source
from bot.storage.engine import POSTGRES_APPLICATION_NAME
from bot.storage.errors import DatabaseInUseError, HostError
from bot.storage.id_counters import advance_last_ids_to_clock
from bot.storage.sqlite_file import get_wal_path
from bot.storage.urls import create_sqlite_url, describe_database, get_sqlite_path

_REPLACED_DATA_SUFFIX = "-before-restore"
_FIND_BOT_CONNECTION = text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name"
).bindparams(name=POSTGRES_APPLICATION_NAME)


class RestoreResult(NamedTuple):
    row_count: int
    # None if the database did not exist.
    replaced_data_path: Path | None


async def restore_backup(backup_path: Path, url: URL) -> RestoreResult:
    """Replace the database at `url`. Raise `DatabaseInUseError` if a bot is using it."""
    sqlite_path = get_sqlite_path(url)
    if sqlite_path and sqlite_path.resolve() == backup_path.resolve():
        raise HostError(f"{backup_path} is the database itself. Specify a backup file.")
    async with open_copy_source(create_sqlite_url(backup_path)) as source:
        if sqlite_path:
            return await _restore_sqlite(source, sqlite_path)
        async with open_exclusive_transaction(url) as target:
            replaced_data_path = await _back_up_and_drop_tables(target, url)
            return RestoreResult(await _restore_tables(source, target), replaced_data_path)


async def _restore_tables(source: AsyncConnection, target: AsyncConnection) -> int:
    row_count = await copy_tables(source, target, should_show_progress=True)
    await target.run_sync(advance_last_ids_to_clock)
    return row_count


async def _restore_sqlite(source: AsyncConnection, database_path: Path) -> RestoreResult:
    replaced_data_path = None
    # A symbolic link must keep pointing to the database.
    file_path = database_path.resolve()
    _require_unused_file(file_path)
    with create_temporary_file(file_path) as temporary_path:
        async with open_exclusive_transaction(create_sqlite_url(temporary_path)) as target:
            row_count = await _restore_tables(source, target)
        # A bot may have started during the copy.
        _require_unused_file(file_path)
        if file_path.exists() or get_wal_path(file_path).exists():
            url = create_sqlite_url(database_path)
            replaced_data_path = generate_backup_path(url, _REPLACED_DATA_SUFFIX)
            _move_database_files(file_path, replaced_data_path)
        temporary_path.rename(file_path)
    return RestoreResult(row_count, replaced_data_path)


def _require_unused_file(database_path: Path) -> None:
    if not database_path.exists():
        return
    with closing(sqlite3.connect(database_path, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            # Any other error means a corrupt file, which is a reason to restore.
            if "locked" in str(error):
                raise DatabaseInUseError(str(database_path)) from error


def _move_database_files(source_path: Path, target_path: Path) -> None:
    """Move the files without reading them, since they may be corrupt or of a newer release."""
    target_path.parent.mkdir(mode=0o700, exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (file_path := Path(f"{source_path}{suffix}")).exists():
            shutil.move(file_path, f"{target_path}{suffix}")


async def _back_up_and_drop_tables(target: AsyncConnection, url: URL) -> Path | None:
    if await target.scalar(_FIND_BOT_CONNECTION):
        raise DatabaseInUseError(describe_database(url))
    if await target.run_sync(schema.get_current_revision) is None:
        return None
    backup_path = generate_backup_path(url, _REPLACED_DATA_SUFFIX)
    await create_backup(url, backup_path, should_verify=True)
    # The backup has only the bot's tables, and the database can also have other applications'.
    async with open_read_connection(create_sqlite_url(backup_path)) as backup:
        table_names = await backup.run_sync(_list_table_names)
    await target.exec_driver_sql(f"DROP TABLE {', '.join(table_names)}")
    return backup_path


def _list_table_names(connection: Connection) -> list[str]:
    return [name for name in inspect(connection).get_table_names() if name != "sqlite_sequence"]
