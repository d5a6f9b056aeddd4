"""Consistency of the models and the migrations."""
from sqlalchemy import create_engine, inspect

from bot.models import metadata
from bot.storage import application, schema
from bot.storage.connections import open_exclusive_transaction, open_read_connection
from bot.storage.id_counters import get_last_ids
from migrations.__main__ import generate_migration
from tests.support.databases import read_last_ids
from tests.support.releases import NEXT_REVISION, create_next_release

INDEX_QUERIES = {
    "sqlite": "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL",
    "postgresql": "SELECT indexdef FROM pg_indexes"
    f" WHERE schemaname = 'public' AND tablename != '{schema.VERSION_TABLE}'",
}


def describe_schema(connection):
    """Reflect the schema, including check constraints, partial indexes and id counters."""
    inspector = inspect(connection)
    reflection_methods = [
        inspector.get_columns,
        inspector.get_foreign_keys,
        inspector.get_unique_constraints,
        inspector.get_check_constraints,
    ]
    table_definitions = {
        table_name: sorted(
            repr(definition) for method in reflection_methods for definition in method(table_name)
        )
        for table_name in inspector.get_table_names()
        if table_name not in (schema.VERSION_TABLE, "sqlite_sequence")
    }
    primary_keys = {
        table_name: inspector.get_pk_constraint(table_name) for table_name in table_definitions
    }
    indexes = connection.exec_driver_sql(INDEX_QUERIES[connection.dialect.name]).scalars()
    return table_definitions, primary_keys, sorted(indexes), get_last_ids(connection)


async def test_migrated_schema_matches_models(database_url, uninitialized_database_url):
    async with open_exclusive_transaction(uninitialized_database_url) as connection:
        await connection.run_sync(metadata.create_all)
        await connection.run_sync(application.metadata.create_all)
        expected_schema = await connection.run_sync(describe_schema)
    async with open_read_connection(database_url) as connection:
        assert await connection.run_sync(describe_schema) == expected_schema


async def test_every_autoincrement_table_has_counter(database_url):
    assert set(await read_last_ids(database_url)) == {
        table_name for table_name, table in metadata.tables.items() if table.c.id.autoincrement
    }


def test_revision_order_follows_revision_graph(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS_DIRECTORY", create_next_release(tmp_path))
    expected_revisions = [f"{number:04}" for number in range(1, int(NEXT_REVISION) + 1)]
    assert schema.list_revisions() == expected_revisions


def test_generated_migration_creates_missing_table(tmp_path, monkeypatch):
    migrations_directory = create_next_release(tmp_path, "op.drop_table('journal_entries')")
    monkeypatch.setattr(schema, "MIGRATIONS_DIRECTORY", migrations_directory)
    generate_migration("Recreate the journal.")
    [migration_path] = migrations_directory.glob("versions/*_recreate_the_journal.py")
    assert f'down_revision = "{NEXT_REVISION}"' in migration_path.read_text()
    assert application.APPLICATION_TABLE.name not in migration_path.read_text()
    with create_engine("sqlite://").begin() as connection:
        schema.upgrade_schema(connection, schema.get_head_revision())
        assert inspect(connection).has_table("journal_entries")
