"""Connections for migration, backup and copy. Database errors are raised as `HostError`."""
import asyncio
from contextlib import asynccontextmanager
from typing import AsyncIterator

from sqlalchemy.engine import URL
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.engine import create_engine
from bot.storage.errors import HostError
from bot.storage.urls import describe_database, get_sqlite_path

# Two-key advisory locks never conflict with the single-key guild locks.
_ACQUIRE_MAINTENANCE_LOCK = "SELECT pg_advisory_xact_lock(2, 20)"


def require_database_file(url: URL) -> None:
    """Raise `HostError` if `url` is a SQLite URL whose path is not a file."""
    if not (sqlite_path := get_sqlite_path(url)) or sqlite_path.is_file():
        return
    if sqlite_path.is_dir():
        raise HostError(f"{describe_database(url)} is a directory. Specify a database file.")
    raise HostError(
        f"Database file {describe_database(url)} does not exist. Check the working directory."
    )


@asynccontextmanager
async def open_read_connection(url: URL) -> AsyncIterator[AsyncConnection]:
    """Connect without creating or modifying the database. PostgreSQL reads use one snapshot."""
    require_database_file(url)
    isolation_level = "AUTOCOMMIT" if get_sqlite_path(url) else "REPEATABLE READ"
    engine = create_async_engine(url, isolation_level=isolation_level)
    async with _open_connection(engine) as connection:
        yield connection


@asynccontextmanager
async def open_exclusive_transaction(url: URL) -> AsyncIterator[AsyncConnection]:
    """Begin a transaction that also covers DDL. Concurrent callers block until it ends."""
    if sqlite_path := get_sqlite_path(url):
        sqlite_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    async with _open_connection(create_engine(url)) as connection, connection.begin():
        if sqlite_path:
            # SQLite alters a table by recreating it, which foreign key enforcement would reject.
            await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await connection.exec_driver_sql(_ACQUIRE_MAINTENANCE_LOCK)
        yield connection


@asynccontextmanager
async def _open_connection(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    database_name = describe_database(engine.url)
    try:
        connection = await engine.connect().start()
    # SQLAlchemy does not wrap the exceptions that asyncpg raises while connecting.
    except Exception as error:
        raise HostError(f"Could not open {database_name}: {_describe_error(error)}") from error
    try:
        yield connection
    except DBAPIError as error:
        raise HostError(
            f"A statement failed on {database_name}: {_describe_error(error)}. "
            "No changes were made."
        ) from error
    finally:
        await connection.close()
        await engine.dispose()


def _describe_error(error: Exception) -> str:
    """Return the first line of the driver's message, without the SQL statement."""
    if isinstance(error, asyncio.TimeoutError):
        return "connection timed out"
    driver_error = (error.orig.__cause__ or error.orig) if isinstance(error, DBAPIError) else error
    return str(driver_error).partition("\n")[0]
