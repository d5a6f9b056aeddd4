"""Copy of a whole database into an empty one. Either can be SQLite or PostgreSQL."""
from contextlib import asynccontextmanager
from typing import AsyncIterator

from sqlalchemy import JSON, MetaData, Table, event, func, inspect, select
from sqlalchemy.engine import URL, Connection
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection
from tqdm import tqdm

from bot.storage import schema
from bot.storage.application import APPLICATION_TABLE
from bot.storage.connections import open_exclusive_transaction, open_read_connection
from bot.storage.errors import DatabaseInUseError, HostError
from bot.storage.id_counters import advance_last_ids, get_last_ids
from bot.storage.integrity import check_integrity
from bot.storage.urls import describe_database

# A batch blocks the event loop, and the running bot copies PostgreSQL for its daily backup.
BATCH_ROW_COUNT = 250


async def copy_database(
    source_url: URL, target_url: URL, *, should_show_progress: bool = False
) -> int:
    """Copy all rows atomically, at the source's revision, and return the row count."""
    async with open_copy_source(source_url) as source:
        async with open_exclusive_transaction(target_url) as target:
            return await copy_tables(source, target, should_show_progress=should_show_progress)


@asynccontextmanager
async def open_copy_source(url: URL) -> AsyncIterator[AsyncConnection]:
    """Connect to a snapshot. Raise `HostError` unless it is a valid database of this bot."""
    async with open_read_connection(url) as source:
        await source.run_sync(_lock_source)
        await source.run_sync(check_integrity)
        yield source


async def copy_tables(
    source: AsyncConnection, target: AsyncConnection, *, should_show_progress: bool
) -> int:
    """Copy the schema, rows and id counters in `target`'s transaction. Return the row count."""
    await target.run_sync(_prepare_target, await source.run_sync(schema.get_current_revision))
    row_count: int = await target.run_sync(_copy_rows, source.sync_connection, should_show_progress)
    # The highest allocated id can belong to a deleted row that a component still references.
    await target.run_sync(advance_last_ids, await source.run_sync(get_last_ids))
    return row_count


def _lock_source(source: Connection) -> None:
    """Lock a SQLite `source` against concurrent writes, and verify that it has a revision."""
    database_name = describe_database(source.engine.url)
    try:
        if source.dialect.name == "sqlite":
            # The next read fails if another connection has the file open.
            source.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE")
        revision = schema.get_current_revision(source)
    except OperationalError as error:
        if "locked" in str(error.orig):
            raise DatabaseInUseError(database_name) from error
        raise
    if revision is None:
        raise HostError(f"{database_name} is not a database of this bot: it has no revision.")


def _prepare_target(target: Connection, revision: str) -> None:
    """Create the schema at `revision`, or verify that `target` has that schema and no rows."""
    target_revision = schema.get_current_revision(target)
    if target_revision is None:
        schema.upgrade_schema(target, revision)
        return
    tables = {table.name: table for table in _reflect_tables(target)}
    # A start of the bot on the empty target stores this row, which the source's row replaces.
    if tables.pop(APPLICATION_TABLE.name, None) is not None:
        target.execute(APPLICATION_TABLE.delete())
    if target_revision != revision or any(
        _get_row_count(target, table) for table in tables.values()
    ):
        raise HostError(
            f"{describe_database(target.engine.url)} is not empty and was not modified. "
            "Set DATABASE_URL to a new database, or replace its data with the restore command."
        )


def _copy_rows(target: Connection, source: Connection, should_show_progress: bool) -> int:
    # A PostgreSQL database can also contain tables of other applications.
    tables = [table for table in _reflect_tables(target) if inspect(source).has_table(table.name)]
    row_count = sum(_get_row_count(source, table) for table in tables)
    progress_bar = tqdm(
        total=row_count, unit=" rows", desc="Copying", disable=not should_show_progress
    )
    with progress_bar:
        for table in tables:
            rows = source.execution_options(stream_results=True).execute(select(table))
            for batch in rows.mappings().partitions(BATCH_ROW_COUNT):
                target.execute(table.insert(), batch)
                progress_bar.update(len(batch))
    return row_count


def _reflect_tables(connection: Connection) -> list[Table]:
    """Reflect the tables in dependency order. The schema can be older than the models."""
    metadata = MetaData()
    event.listen(metadata, "column_reflect", _preserve_sql_nulls)
    metadata.reflect(connection, only=lambda table_name, _: table_name != schema.VERSION_TABLE)
    return metadata.sorted_tables


def _preserve_sql_nulls(_inspector: object, _table: Table, column_info: dict[str, object]) -> None:
    """Make a reflected JSON column write None as SQL NULL instead of JSON null."""
    if isinstance(column_info["type"], JSON):
        column_info["type"] = JSON(none_as_null=True)


def _get_row_count(connection: Connection, table: Table) -> int:
    row_count: int = connection.scalar(select(func.count()).select_from(table))
    return row_count
