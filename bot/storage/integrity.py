"""Integrity checks of a database's file, foreign keys, columns and writability."""
from sqlalchemy import MetaData, select
from sqlalchemy.engine import Connection

from bot.storage.errors import HostError
from bot.storage.schema import VERSION_TABLE
from bot.storage.urls import describe_database


def check_integrity(connection: Connection) -> None:
    """Raise `HostError` if a SQLite database is corrupt or violates a foreign key."""
    # PostgreSQL detects corruption itself, and its foreign keys are never disabled.
    if connection.dialect.name != "sqlite":
        return
    database_name = describe_database(connection.engine.url)
    if (check_result := connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok":
        raise HostError(
            f"{database_name} is corrupt. Restore an earlier backup. "
            f"PRAGMA integrity_check returned: {check_result}"
        )
    if violation := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise HostError(
            f"Foreign key violation in {database_name}: row {violation.rowid} of {violation.table} "
            f"references a missing row of {violation.parent}. No changes were made."
        )


def check_columns(connection: Connection, metadata: MetaData) -> None:
    """Select every column in `metadata`, so that a missing table or column raises an error."""
    for table in metadata.sorted_tables:
        connection.execute(select(table).limit(1))


def check_writable(connection: Connection) -> None:
    """Run a write that matches no row, so that a read-only database raises an error."""
    connection.exec_driver_sql(f"DELETE FROM {VERSION_TABLE} WHERE 0 = 1")
