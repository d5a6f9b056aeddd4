"""Removing the remnants of erased rows from SQLite's files, by WAL truncation and VACUUM."""
import asyncio
import logging
from functools import partial
from pathlib import Path
from typing import Awaitable, Callable, Protocol, TypeVar

from sqlalchemy.engine import Connection

from bot.storage import sqlite, sqlite_vacuum
from bot.storage.errors import DatabaseUnavailableError

logger = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_INTERVAL_SECONDS = 1.0


class ConnectionRunner(Protocol):
    def __call__(self, callback: Callable[[Connection], T]) -> Awaitable[T]:
        ...


class SQLitePurger:
    """Logs an outage instead of raising it, because the erasure itself is already committed."""

    def __init__(
        self, database_path: Path, run_as_reader: ConnectionRunner, run_as_writer: ConnectionRunner
    ) -> None:
        self._database_path = database_path.resolve()
        self._run_as_reader, self._run_as_writer = run_as_reader, run_as_writer
        self._retry_task: asyncio.Task[None] | None = None

    async def record_erasure(self) -> None:
        """Request a VACUUM, and truncate the WAL."""
        try:
            await self._write(sqlite_vacuum.request_vacuum)
        except DatabaseUnavailableError as error:
            logger.warning("Could not request a VACUUM after an erasure: %s", error)
        await self._truncate_wal()

    async def run_pending_vacuum(self, *, can_block_writes: bool) -> bool:
        """Run a requested VACUUM, and return False if the request remains pending."""
        request_count = await self._run_as_reader(sqlite_vacuum.get_request_count)
        if not request_count:
            return True
        try:
            if not await self._run_as_writer(partial(self._try_vacuum, can_block_writes)):
                return False
            # The database file has its old pages until a checkpoint completes.
            if not await self._truncate_wal():
                return False
            await self._write(partial(sqlite_vacuum.clear_requests, expected_count=request_count))
        except DatabaseUnavailableError as error:
            logger.warning("VACUUM failed, and will be retried: %s", error)
            # A failed VACUUM can leave a WAL that fills the disk.
            await self._truncate_wal()
            return False
        logger.info("Completed the VACUUM of %s.", self._database_path)
        return True

    def cancel_retry(self) -> None:
        if self._retry_task:
            self._retry_task.cancel()

    def _try_vacuum(self, can_block_writes: bool, connection: Connection) -> bool:
        if can_block_writes or sqlite_vacuum.is_small_or_idle(connection, self._database_path):
            sqlite_vacuum.vacuum_database(connection, self._database_path.parent)
            return True
        return False

    async def _write(self, callback: Callable[[Connection], None]) -> None:
        def run_in_transaction(connection: Connection) -> None:
            with connection.begin():
                sqlite.begin_transaction(connection, "IMMEDIATE")
                callback(connection)

        await self._run_as_writer(run_in_transaction)

    async def _truncate_wal(self) -> bool:
        """Return whether the WAL was truncated. If it is in use, retry in the background."""
        try:
            if await self._try_truncate_wal():
                return True
        except DatabaseUnavailableError as error:
            _log_truncation_failure(error)
            return False
        self.cancel_retry()
        self._retry_task = asyncio.create_task(self._retry_truncation())
        return False

    async def _retry_truncation(self) -> None:
        try:
            await asyncio.sleep(RETRY_INTERVAL_SECONDS)
            while not await self._try_truncate_wal():
                await asyncio.sleep(RETRY_INTERVAL_SECONDS)
        except DatabaseUnavailableError as error:
            _log_truncation_failure(error)

    async def _try_truncate_wal(self) -> bool:
        await self._run_as_reader(sqlite.checkpoint_wal)
        return await self._run_as_writer(sqlite.try_truncate_wal)


def _log_truncation_failure(error: DatabaseUnavailableError) -> None:
    logger.warning("WAL truncation failed, and is left to the next VACUUM: %s", error)
