"""Autoincrement counters. Custom ids contain row ids, so a counter must never decrease."""
import time
from typing import Mapping

from sqlalchemy import text
from sqlalchemy.engine import Connection

_SELECT_LAST_IDS = {
    "sqlite": """
        SELECT name, coalesce(seq, 0) FROM sqlite_master LEFT JOIN sqlite_sequence USING (name)
        WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'""",
    # Joins by ownership, because renaming a table does not rename its sequence.
    "postgresql": """
        SELECT owner_table.relname, coalesce(last_value, 0)
        FROM pg_sequences
        JOIN pg_namespace ON nspname = schemaname
        JOIN pg_class AS id_sequence
            ON id_sequence.relname = sequencename AND id_sequence.relnamespace = pg_namespace.oid
        JOIN pg_depend ON objid = id_sequence.oid AND classid = id_sequence.tableoid
        JOIN pg_class AS owner_table
            ON owner_table.oid = refobjid AND refclassid = owner_table.tableoid
        JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
        WHERE schemaname = current_schema() AND attname = 'id'""",
}
_SET_LAST_ID = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = :table_name",
        "INSERT INTO sqlite_sequence VALUES (:table_name, :last_id)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(:table_name, 'id'), :last_id)"],
}


def get_last_ids(connection: Connection) -> dict[str, int]:
    """Map each autoincrement table's name to the highest id that it has allocated, or 0."""
    rows = connection.execute(text(_SELECT_LAST_IDS[connection.dialect.name]))
    return {table_name: last_id for table_name, last_id in rows}


def advance_last_ids(connection: Connection, min_last_ids: Mapping[str, int]) -> None:
    """Advance each counter to at least `min_last_ids[table_name]`. Ignore unmatched tables."""
    for table_name, last_id in get_last_ids(connection).items():
        if (min_last_id := min_last_ids.get(table_name, 0)) > last_id:
            parameters = {"table_name": table_name, "last_id": min_last_id}
            for statement in _SET_LAST_ID[connection.dialect.name]:
                connection.execute(text(statement), parameters)


def advance_last_ids_to_clock(connection: Connection) -> None:
    """Advance every counter to the Unix time in milliseconds, which outpaces id allocation.

    A database can be older than the posted components, however it was put in place. No id that
    it allocates after this call can equal an id in one of them.
    """
    timestamp_milliseconds = time.time_ns() // 1_000_000
    advance_last_ids(connection, dict.fromkeys(get_last_ids(connection), timestamp_milliseconds))
