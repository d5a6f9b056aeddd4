"""Read and write transactions, on SQLite or PostgreSQL."""
import asyncio
from functools import partial
from typing import Awaitable, Callable, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import text
from sqlalchemy.engine import URL, Connection, Transaction
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.orm import Session

from bot.storage import sqlite
from bot.storage.engine import POSTGRES_APPLICATION_NAME, create_engine
from bot.storage.errors import CommitUnconfirmedError, DatabaseUnavailableError
from bot.storage.outages import is_connect_outage, is_connection_lost, is_outage
from bot.storage.sqlite_file import SQLiteFile
from bot.storage.sqlite_purge import SQLitePurger
from bot.storage.urls import get_sqlite_path

T = TypeVar("T")


class PoolSize(NamedTuple):
    """The maximum numbers of concurrent read and write transactions."""

    reader_count: int
    writer_count: int


# Each SQLite connection uses a thread and several megabytes.
SQLITE_POOL_SIZE = PoolSize(reader_count=2, writer_count=1)
POSTGRES_POOL_SIZE = PoolSize(reader_count=5, writer_count=5)

_ACQUIRE_GUILD_LOCK = text("SELECT pg_advisory_xact_lock(:guild_id)")


class Database:
    """Runs synchronous operations in transactions. Writes never block reads.

    An outage raises `DatabaseUnavailableError`. Any other exception propagates unchanged.
    """

    def __init__(self, url: URL) -> None:
        self._sqlite_path = get_sqlite_path(url)
        self._is_sqlite = self._sqlite_path is not None
        self._sqlite_file: SQLiteFile | None = None
        pool_size = SQLITE_POOL_SIZE if self._is_sqlite else POSTGRES_POOL_SIZE
        self._engine = create_engine(url, sum(pool_size), POSTGRES_APPLICATION_NAME)
        self._read_semaphore = asyncio.Semaphore(pool_size.reader_count)
        self._write_semaphore = asyncio.Semaphore(pool_size.writer_count)
        self._write_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._pending_tasks: set[Awaitable[object]] = set()
        self._purger: SQLitePurger | None = None
        if self._sqlite_path:
            self._purger = SQLitePurger(
                self._sqlite_path,
                run_as_reader=partial(self._run_shielded_task, self._read_semaphore),
                run_as_writer=partial(self._run_shielded_task, self._write_semaphore),
            )

    async def read(self, operation: Callable[[Session], T]) -> T:
        """Run `operation` on one consistent snapshot, and return its result."""
        return await self._run_shielded_task(
            self._read_semaphore, lambda connection: self._run_read(operation, connection)
        )

    async def write(self, guild_id: int, operation: Callable[[Session], T]) -> T:
        """Run `operation`, flush and commit, atomically. Writes are serialized per `guild_id`."""
        # SQLite has a single writer. One FIFO lock keeps a guild's burst of writes contiguous,
        # so that they share one debounced board update.
        lock_key = 0 if self._is_sqlite else guild_id
        async with self._write_locks.setdefault(lock_key, asyncio.Lock()):
            return await self._run_shielded_task(
                self._write_semaphore,
                lambda connection: self._run_write(guild_id, operation, connection),
            )

    async def check_connection(self) -> None:
        """Raise `DatabaseUnavailableError` unless a transaction can begin."""
        await self.read(lambda _session: None)

    async def truncate_wal(self) -> None:
        """Call after an erasure: discard the copies in SQLite's WAL, and request a VACUUM."""
        if self._purger:
            await self._purger.record_erasure()

    async def run_pending_vacuum(self, *, can_block_writes: bool = False) -> bool:
        """Run a requested VACUUM, and return False if the request remains pending.

        Unless `can_block_writes` is set, it runs only if the database is small or idle.
        """
        if not self._purger:
            return True
        return await self._purger.run_pending_vacuum(can_block_writes=can_block_writes)

    async def purge_erased_data(self) -> bool:
        """Call `truncate_wal`, and return the result of `run_pending_vacuum`."""
        await self.truncate_wal()
        return await self.run_pending_vacuum()

    async def close(self) -> None:
        """Await the pending transactions, then close all connections."""
        if self._purger:
            self._purger.cancel_retry()
        await asyncio.gather(*self._pending_tasks, return_exceptions=True)
        await self._engine.dispose()
        if self._sqlite_file:
            self._sqlite_file.close()
            self._sqlite_file = None

    async def _run_shielded_task(
        self, semaphore: asyncio.Semaphore, callback: Callable[[Connection], T]
    ) -> T:
        task = asyncio.create_task(self._run_with_connection(semaphore, callback))
        self._pending_tasks.add(task)
        task.add_done_callback(self._pending_tasks.discard)
        # A cancelled transaction can leak its driver thread, or commit without being observed.
        return await asyncio.shield(task)

    async def _run_with_connection(
        self, semaphore: asyncio.Semaphore, callback: Callable[[Connection], T]
    ) -> T:
        async with semaphore:
            if self._sqlite_file:
                self._sqlite_file.verify_identity()
            connection = await self._acquire_connection()
            try:
                if self._sqlite_path and not self._sqlite_file:
                    self._sqlite_file = SQLiteFile(self._sqlite_path)
                result: T = await connection.run_sync(callback)
                return result
            except Exception as error:
                if is_outage(error):
                    raise DatabaseUnavailableError(error) from error
                raise
            finally:
                await connection.close()

    async def _acquire_connection(self) -> AsyncConnection:
        try:
            connection: AsyncConnection = await self._engine.connect()
            return connection
        except Exception as error:
            if is_connect_outage(error):
                raise DatabaseUnavailableError(error) from error
            raise

    def _run_read(self, operation: Callable[[Session], T], connection: Connection) -> T:
        # Gives PostgreSQL the snapshot isolation that every SQLite transaction has.
        if not self._is_sqlite:
            connection.execution_options(isolation_level="REPEATABLE READ")
        with _create_session(connection) as session, connection.begin():
            if self._is_sqlite:
                sqlite.begin_transaction(connection, "DEFERRED")
            return operation(session)

    def _run_write(
        self, guild_id: int, operation: Callable[[Session], T], connection: Connection
    ) -> T:
        with _create_session(connection) as session, connection.begin() as transaction:
            if self._is_sqlite:
                sqlite.begin_transaction(connection, "IMMEDIATE")
            else:
                connection.execute(_ACQUIRE_GUILD_LOCK, {"guild_id": guild_id})
            result = operation(session)
            session.flush()
            _commit_transaction(connection, transaction)
            return result


def _create_session(connection: Connection) -> Session:
    return Session(connection, future=True, autoflush=False, expire_on_commit=False)


def _commit_transaction(connection: Connection, transaction: Transaction) -> None:
    try:
        transaction.commit()
    except Exception as error:
        if is_connection_lost(error):
            raise CommitUnconfirmedError(error) from error
        # A failed COMMIT can leave SQLite's transaction open, and the pool does not roll it back.
        connection.connection.rollback()
        raise
