"""Generates large SQLite databases by duplicating rows that the bot wrote."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from math import ceil
from pathlib import Path

from sqlalchemy import Table

from bot.models import metadata
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.harness import open_harness
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.runner import run_scenarios
from tools.benchmarks.scenarios import TYPICAL_SCENARIOS, set_up_mission

TYPICAL_ENTRY_COUNT = 100
# Seeded guilds map to the last shard, so a bot on another shard does not mark them as removed.
SHARD_COUNT = 4
# The tables whose row count grows with the length of a mission.
MISSION_HISTORY_TABLES = (
    "journal_entries",
    "rolls",
    "dilemmas",
    "spends",
    "belief_history_entries",
)

# Makes a snowflake about one hour older without changing its shard.
_SNOWFLAKE_OFFSET = -(1 << 44)


async def get_or_create_large_database(cache_directory: Path, guild_count: int) -> Path:
    """Return the path of a database with `guild_count` guilds and one typical mission in each."""
    database_path = cache_directory / "large.db"
    if not database_path.exists():
        await create_small_database(database_path)
        copy_count = ceil(guild_count / len(ALL_RULESET_INPUTS)) - 1
        with _open_transaction(database_path) as connection:
            table_names = [table.name for table in metadata.sorted_tables]
            _duplicate_rows(connection, table_names, copy_count)
    return database_path


async def create_small_database(database_path: Path) -> None:
    """Create a database with one guild per ruleset and one typical mission in each."""
    shard_id = SHARD_COUNT - 1
    async with open_harness(SHARD_COUNT) as harness:
        await harness.start_bot(shard_id, database=database_path)
        for inputs in ALL_RULESET_INPUTS:
            driver = MissionDriver(harness.add_guild(shard_id), inputs)
            await seed_mission(driver, database_path, TYPICAL_ENTRY_COUNT)


async def seed_mission(driver: MissionDriver, database_path: Path, entry_count: int) -> None:
    """Run a typical mission, and duplicate its rows until it has `entry_count` journal entries."""
    await run_scenarios(driver, (set_up_mission, *TYPICAL_SCENARIOS))
    condition = f"mission_id = {driver.mission_id}"
    with _open_transaction(database_path) as connection:
        copy_count = ceil(entry_count / _count_rows(connection, "journal_entries", condition)) - 1
        _duplicate_rows(connection, MISSION_HISTORY_TABLES, copy_count, condition)
        connection.execute(
            "DELETE FROM journal_entries WHERE id IN "
            f"(SELECT id FROM journal_entries WHERE {condition} ORDER BY id LIMIT -1 OFFSET ?)",
            [entry_count],
        )


def format_row_counts(
    database_path: Path,
    table_names: Sequence[str] = ("guilds", "journal_entries"),
    condition: str = "true",
) -> str:
    """Count the rows that match the SQL `condition`, as in "200 journal entries, 34 rolls"."""
    with _open_transaction(database_path) as connection:
        return ", ".join(
            f"{_count_rows(connection, table_name, condition):,} {table_name.replace('_', ' ')}"
            for table_name in table_names
        )


@contextmanager
def _open_transaction(database_path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(database_path)) as connection:
        connection.execute("PRAGMA cache_size = -500000")
        with connection:
            yield connection
        # A large WAL would add its read and checkpoint cost to the bot's measurements.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _count_rows(connection: sqlite3.Connection, table_name: str, condition: str) -> int:
    [[row_count]] = connection.execute(f"SELECT count(*) FROM {table_name} WHERE {condition}")
    return int(row_count)


def _duplicate_rows(
    connection: sqlite3.Connection,
    table_names: Sequence[str],
    copy_count: int,
    condition: str = "true",
) -> None:
    """Insert `copy_count` copies of the rows that match `condition`.

    A foreign key to a table in `table_names` is remapped to the corresponding copy.
    """
    if copy_count < 0:
        # SQLite treats a negative LIMIT as unbounded, so the INSERT would fill the disk.
        raise ValueError(f"copy_count must not be negative, got {copy_count}")
    id_offsets = {
        table_name: _compute_id_offset(connection, table_name, condition)
        for table_name in table_names
    }
    for table_name in table_names:
        table = metadata.tables[table_name]
        column_names = table.columns.keys()
        expressions = [
            _build_column_expression(table, column_name, id_offsets) for column_name in column_names
        ]
        connection.execute(
            f"INSERT INTO {table_name} ({', '.join(column_names)}) "
            "WITH RECURSIVE copies(copy_number) AS "
            "(SELECT 1 UNION ALL SELECT copy_number + 1 FROM copies LIMIT ?) "
            f"SELECT {', '.join(expressions)} FROM copies CROSS JOIN {table_name} "
            f"WHERE {condition}",
            [copy_count],
        )


def _compute_id_offset(connection: sqlite3.Connection, table_name: str, condition: str) -> int:
    """Return an id increment per copy that avoids collisions, or 0 if no row matches."""
    if table_name == "guilds":
        return _SNOWFLAKE_OFFSET
    [[id_offset]] = connection.execute(
        f"SELECT (SELECT max(id) FROM {table_name}) - min(id) + 1 "
        f"FROM {table_name} WHERE {condition}"
    )
    return int(id_offset or 0)


def _build_column_expression(table: Table, column_name: str, id_offsets: Mapping[str, int]) -> str:
    """Return the SQL expression for the value of `column_name` in a copy."""
    if column_name in ("interaction_id", "message_id"):
        # The column only has to be unique, so it reuses the row id.
        column_name = "id"
    column = table.columns[column_name]
    if column.primary_key:
        offset = id_offsets[table.name]
    elif column_name == "channel_id":
        # Only a copy in another guild belongs to another channel.
        offset = id_offsets.get("guilds", 0)
    elif column_name == "character_id":
        # journal_entries.character_id has no foreign key constraint.
        offset = id_offsets.get("characters", 0)
    else:
        referenced_tables = (foreign_key.column.table for foreign_key in column.foreign_keys)
        offset = next((id_offsets.get(parent.name, 0) for parent in referenced_tables), 0)
    return f"{column_name} + copy_number * {offset}" if offset else column_name
