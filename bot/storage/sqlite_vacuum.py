"""VACUUM, and the persistent flag that requests it.

`secure_delete` zeroes a deleted row, but not the copies that earlier page splits left in unused
space. VACUUM removes those, and blocks all writes while it rewrites the file.
"""
import shutil
import time
from pathlib import Path

from sqlalchemy.engine import Connection

from bot.storage import sqlite
from bot.storage.errors import DatabaseUnavailableError
from bot.storage.sqlite_file import get_wal_path

# VACUUM takes about 4 ms per megabyte on an SSD, and a write may be delayed by at most 250 ms.
MAX_FAST_VACUUM_BYTES = 16_000_000
MIN_IDLE_SECONDS = 10 * 60
# The temporary database and the WAL each grow to the size of the database.
_VACUUM_COPY_COUNT = 2


def get_request_count(connection: Connection) -> int:
    """Return the number of `request_vacuum` calls since the last completed VACUUM."""
    request_count: int = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
    return request_count


def request_vacuum(connection: Connection) -> None:
    """Increment the request count, in the caller's write transaction."""
    connection.exec_driver_sql(f"PRAGMA user_version={get_request_count(connection) + 1}")


def clear_requests(connection: Connection, expected_count: int) -> None:
    """Reset the request count, unless an erasure incremented it beyond `expected_count`."""
    if get_request_count(connection) == expected_count:
        connection.exec_driver_sql("PRAGMA user_version=0")


def is_small_or_idle(connection: Connection, database_path: Path) -> bool:
    """Return whether VACUUM is unlikely to delay a write noticeably."""
    # A commit of any process modifies the WAL.
    idle_seconds = time.time() - get_wal_path(database_path).stat().st_mtime
    return idle_seconds >= MIN_IDLE_SECONDS or _get_size_bytes(connection) <= MAX_FAST_VACUUM_BYTES


def vacuum_database(connection: Connection, data_directory: Path) -> None:
    """Run VACUUM, with its temporary database in `data_directory`."""
    required_bytes = _VACUUM_COPY_COUNT * _get_size_bytes(connection)
    if (free_bytes := shutil.disk_usage(data_directory).free) < required_bytes:
        raise DatabaseUnavailableError(
            f"{required_bytes:,} bytes of disk space are required in {data_directory}, "
            f"and {free_bytes:,} are free"
        )
    sqlite.set_temporary_directory(connection, data_directory)
    connection.exec_driver_sql("VACUUM")


def _get_size_bytes(connection: Connection) -> int:
    """Return the size of the database, including the pages that are only in the WAL."""
    size_bytes: int = connection.exec_driver_sql(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).scalar_one()
    return size_bytes
