"""SQLite-specific statements: connection pragmas, BEGIN and checkpoints."""
import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path
from typing import AsyncIterator, Awaitable, Callable, Literal, Protocol, TypeVar, cast

import aiosqlite
from sqlalchemy.engine import Connection

T = TypeVar("T")

PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    # 512 KiB: each commit invalidates the readers' caches, and the OS also caches the pages.
    "cache_size=-512",
    # A read, which creates the WAL of a file that was not in WAL mode.
    "schema_version",
)
# Sufficient for a typical read to end.
CHECKPOINT_TIMEOUT_MILLISECONDS = 25


class AdaptedConnection(Protocol):
    """The methods of `sqlalchemy.engine.AdaptedConnection` that its type stubs omit."""

    def run_async(self, function: Callable[[aiosqlite.Connection], Awaitable[T]]) -> T:
        ...

    def close(self) -> None:
        ...


def set_pragmas(dbapi_connection: AdaptedConnection, _connection_record: object) -> None:
    """Apply `PRAGMAS` to a new connection. This is a listener for the pool's connect event."""
    try:
        for pragma in PRAGMAS:
            _execute_on_driver(dbapi_connection, f"PRAGMA {pragma}")
    except Exception:
        # The pool discards the connection without closing it, which would leak its thread.
        dbapi_connection.close()
        raise


def begin_transaction(connection: Connection, mode: Literal["DEFERRED", "IMMEDIATE"]) -> None:
    """Send BEGIN. A failure raises `sqlite3.Error`, which SQLAlchemy does not wrap."""
    _execute_on_driver(cast(AdaptedConnection, connection.connection), f"BEGIN {mode}")


@asynccontextmanager
async def share_write_lock() -> AsyncIterator[None]:
    """Sleep for as long as the block took. Use this around each write of a long series.

    Other processes poll for SQLite's write lock, so consecutive writes would starve them.
    """
    start_time = time.monotonic()
    yield
    await asyncio.sleep(time.monotonic() - start_time)


def checkpoint_wal(connection: Connection) -> None:
    """Copy the WAL into the database file as far as readers allow. This blocks no writer."""
    connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")


def try_truncate_wal(connection: Connection) -> bool:
    """Empty the WAL, or return False if it is in use. Writers wait for this call."""
    with connection.begin():
        timeout_milliseconds = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
        connection.exec_driver_sql(f"PRAGMA busy_timeout={CHECKPOINT_TIMEOUT_MILLISECONDS}")
        try:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={timeout_milliseconds}")


def set_temporary_directory(connection: Connection, directory: Path) -> None:
    """Make SQLite create this process's temporary files in `directory`."""
    # SQLITE_TMPDIR cannot replace this pragma: SQLite reads it once, when it is imported.
    # The pragma frees its previous value, which another thread can be reading.
    if connection.exec_driver_sql("PRAGMA temp_store_directory").scalar() != str(directory):
        escaped_directory = str(directory).replace("'", "''")
        connection.exec_driver_sql(f"PRAGMA temp_store_directory='{escaped_directory}'")


def _execute_on_driver(dbapi_connection: AdaptedConnection, statement: str) -> None:
    """Execute `statement` in one round trip to aiosqlite's thread. A cursor needs three."""
    dbapi_connection.run_async(
        lambda driver_connection: driver_connection.execute_fetchall(statement)
    )
