"""Outages raise `DatabaseUnavailableError`, and programming errors propagate unchanged."""
import socket
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.storage.database import Database
from bot.storage.engine import POSTGRES_APPLICATION_NAME
from bot.storage.errors import CommitUnconfirmedError, DatabaseUnavailableError
from bot.storage.urls import create_sqlite_url, get_sqlite_path
from tests.storage.items import GUILD_ID, add_item, create_item_table, get_item_count
from tests.support.databases import execute_sql

TERMINATE_CONNECTION = "pg_terminate_backend(pg_backend_pid())"


async def write_statements(database, *statements):
    def execute_statements(session):
        for statement in statements:
            session.execute(text(statement))

    await database.write(GUILD_ID, execute_statements)


async def assert_write_succeeds(database):
    """Assert that the failed transaction committed no item, and that the next one commits."""
    await database.write(GUILD_ID, add_item)
    assert await database.read(get_item_count) == 1


async def assert_read_unavailable(url, error_pattern):
    database = Database(url)
    with pytest.raises(DatabaseUnavailableError, match=error_pattern):
        await database.read(get_item_count)
    await database.close()


@pytest.fixture
async def postgres_database(postgres_url):
    database = Database(postgres_url)
    await database.write(GUILD_ID, create_item_table)
    yield database
    await database.close()


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT missing_column FROM items",
        "SELECT * FROM missing_table",
        'SELECT * FROM "database is locked"',
        "SELEKT 1",
        "INSERT INTO items (id) VALUES ('not an integer')",
        "INSERT INTO items (id) VALUES (1), (1)",
    ],
)
async def test_invalid_statement_propagates_dbapi_error(database, statement):
    with pytest.raises(DBAPIError):
        await database.read(lambda session: session.execute(text(statement)))
    with pytest.raises(DBAPIError):
        await write_statements(database, statement)
    await assert_write_succeeds(database)


async def test_os_error_in_operation_propagates(database, tmp_path):
    with pytest.raises(FileNotFoundError):
        await database.read(lambda session: (tmp_path / "missing").read_text())


async def test_constraint_violation_at_commit_propagates_and_rolls_back(database):
    await write_statements(
        database,
        "CREATE TABLE labels (item_id INTEGER REFERENCES items DEFERRABLE INITIALLY DEFERRED)",
    )
    with pytest.raises(IntegrityError):
        await write_statements(database, "INSERT INTO labels VALUES (99)")
    await assert_write_succeeds(database)


@pytest.mark.sqlite_only
async def test_locked_sqlite_database_is_unavailable(database, database_url):
    await write_statements(database, "PRAGMA busy_timeout=0")
    with closing(sqlite3.connect(get_sqlite_path(database_url))) as other_connection:
        other_connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(DatabaseUnavailableError, match="locked"):
            await database.write(GUILD_ID, add_item)
    await assert_write_succeeds(database)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    "pragma, error_pattern", [("max_page_count=1", "full"), ("query_only=ON", "readonly")]
)
async def test_unwritable_sqlite_database_is_unavailable(database, pragma, error_pattern):
    with pytest.raises(DatabaseUnavailableError, match=error_pattern):
        await write_statements(
            database, f"PRAGMA {pragma}", "INSERT INTO items (name) VALUES (zeroblob(1000000))"
        )
    assert await database.read(get_item_count) == 0


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    "corrupt_content, error_pattern",
    [
        (lambda content: content[: len(content) // 2], "malformed"),
        (lambda content: b"Invalid header" * 100, "not a database"),
    ],
)
async def test_corrupt_sqlite_file_is_unavailable(database_url, corrupt_content, error_pattern):
    database_path = get_sqlite_path(database_url)
    database_path.write_bytes(corrupt_content(database_path.read_bytes()))
    await assert_read_unavailable(database_url, error_pattern)


async def test_unopenable_sqlite_path_is_unavailable(tmp_path):
    await assert_read_unavailable(create_sqlite_url(tmp_path), "unable to open")


@pytest.mark.parametrize(
    "statements",
    [
        [f"SELECT {TERMINATE_CONNECTION}"],
        ["SET LOCAL statement_timeout = 1", "SELECT pg_sleep(60)"],
        ["SET TRANSACTION READ ONLY", "DELETE FROM items"],
        ["DO $$ BEGIN RAISE disk_full; END $$"],
        ["DO $$ BEGIN RAISE io_error; END $$"],
        ["DO $$ BEGIN RAISE lock_not_available; END $$"],
        ["DO $$ BEGIN RAISE data_corrupted; END $$"],
    ],
)
async def test_postgres_outage_raises_unavailable_error(postgres_database, statements):
    with pytest.raises(DatabaseUnavailableError):
        await write_statements(postgres_database, "INSERT INTO items DEFAULT VALUES", *statements)
    await assert_write_succeeds(postgres_database)


@pytest.mark.parametrize("should_read_first", [False, True])
async def test_first_transaction_after_idle_disconnect_succeeds(
    postgres_database, postgres_url, should_read_first
):
    bot_connections = (
        "pg_stat_activity WHERE datname = current_database()"
        f" AND application_name = '{POSTGRES_APPLICATION_NAME}'"
    )
    terminate_statement = f"SELECT pg_terminate_backend(pid) FROM {bot_connections}"
    assert await execute_sql(postgres_url, terminate_statement)
    while await execute_sql(postgres_url, f"SELECT 1 FROM {bot_connections}"):
        continue
    if should_read_first:
        assert await postgres_database.read(get_item_count) == 0
    await assert_write_succeeds(postgres_database)


async def test_missing_postgres_database_is_unavailable(postgres_server_url):
    await assert_read_unavailable(postgres_server_url.set(database="missing"), "does not exist")


async def test_refused_postgres_connection_raises_unavailable_error(postgres_server_url):
    # A bound socket that is not listening refuses connections.
    with socket.socket() as bound_socket:
        bound_socket.bind(("127.0.0.1", 0))
        host, port = bound_socket.getsockname()
        await assert_read_unavailable(postgres_server_url.set(host=host, port=port), "Errno")


async def test_connection_loss_during_commit_raises_unconfirmed_error(postgres_database):
    await write_statements(
        postgres_database,
        "CREATE FUNCTION terminate_connection() RETURNS trigger LANGUAGE plpgsql AS"
        f" $$ BEGIN PERFORM {TERMINATE_CONNECTION}, pg_sleep(60); RETURN NULL; END $$",
        "CREATE CONSTRAINT TRIGGER terminate_at_commit AFTER INSERT ON items INITIALLY DEFERRED"
        " FOR EACH ROW EXECUTE FUNCTION terminate_connection()",
    )
    with pytest.raises(CommitUnconfirmedError):
        await postgres_database.write(GUILD_ID, add_item)
