"""Rename columns, store typed events, attribute user text, and split off scenes.

The old tables are copied to staging tables and dropped, which frees the names of their indexes,
constraints and sequences for the new ones.
"""
import sqlalchemy as sa
from alembic import op
from sqlalchemy.engine import Connection

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Every start loads this module to read the revision graph, but few run it.
    from migrations.revision_0002.rows import TABLE_NAMES
    from migrations.revision_0002.schema import metadata
    from migrations.revision_0002.transfer import DataTransfer

    connection = op.get_bind()
    last_ids = {name: _get_last_id(connection, name) for name in TABLE_NAMES if name != "servers"}
    staging_tables = {name: _create_staging_table(connection, name) for name in TABLE_NAMES}
    for name in reversed(TABLE_NAMES):
        op.drop_table(name)
    metadata.create_all(connection)
    DataTransfer(connection, staging_tables).copy_tables()
    for table in staging_tables.values():
        table.drop(connection)
    for name, last_id in last_ids.items():
        if last_id:
            _set_last_id(connection, TABLE_NAMES[name], last_id)
    # PostgreSQL does not advance a sequence for rows that are inserted with an id.
    for name in ("mission_channels", "scenes"):
        if last_id := connection.scalar(sa.select(sa.func.max(metadata.tables[name].c.id))):
            _set_last_id(connection, name, last_id)


def _create_staging_table(connection: Connection, name: str) -> sa.Table:
    source = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    columns = [
        sa.Column(column.name, column.type, primary_key=column.primary_key, autoincrement=False)
        for column in source.c
    ]
    table = sa.Table(f"staging_{name}", sa.MetaData(), *columns)
    table.create(connection)
    connection.execute(table.insert().from_select(source.c.keys(), source.select()))
    return table


def _get_last_id(connection: Connection, table_name: str) -> int | None:
    """Return the highest id ever allocated. A posted button can carry a deleted row's id."""
    statement = {
        "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = :name",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))",
    }[connection.dialect.name]
    last_id: int | None = connection.scalar(sa.text(statement), {"name": table_name})
    return last_id


def _set_last_id(connection: Connection, table_name: str, last_id: int) -> None:
    statements = {
        "sqlite": [
            "DELETE FROM sqlite_sequence WHERE name = :name",
            "INSERT INTO sqlite_sequence VALUES (:name, :last_id)",
        ],
        "postgresql": ["SELECT setval(pg_get_serial_sequence(:name, 'id'), :last_id)"],
    }[connection.dialect.name]
    for statement in statements:
        connection.execute(sa.text(statement), {"name": table_name, "last_id": last_id})
