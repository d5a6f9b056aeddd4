"""A pytest plugin for per-test databases: SQLite, and PostgreSQL if TEST_POSTGRES_URL is set."""
import asyncio
import os
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import select
from sqlalchemy.engine import make_url

from bot.models import metadata
from bot.storage.connections import open_read_connection
from bot.storage.engine import create_engine
from bot.storage.id_counters import get_last_ids
from bot.storage.migration import migrate_database
from bot.storage.urls import create_sqlite_url, get_sqlite_path
from tools.postgres import POSTGRES_URL_VARIABLE

POSTGRES_SERVER_URL = os.environ.get(POSTGRES_URL_VARIABLE)


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_only: do not repeat this test on PostgreSQL")
    config.addinivalue_line("markers", "postgres: added to every test that uses PostgreSQL")


def pytest_generate_tests(metafunc):
    is_sqlite_only = metafunc.definition.get_closest_marker("sqlite_only") is not None
    if POSTGRES_SERVER_URL and not is_sqlite_only and "database_url" in metafunc.fixturenames:
        backends = ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
        metafunc.parametrize("database_url", backends, indirect=True)


def pytest_itemcollected(item):
    if "postgres_server_url" in item.fixturenames:
        item.add_marker("postgres")


def format_database_url(url):
    """Format `url` as a value for DATABASE_URL: with the password, without the driver name."""
    return url.set(drivername=url.get_backend_name()).render_as_string(hide_password=False)


def run_coroutine(coroutine):
    """Run `coroutine` in another thread, since `asyncio.run` would unset the test's event loop."""
    with ThreadPoolExecutor() as executor:
        return executor.submit(asyncio.run, coroutine).result()


async def execute_sql(url, statement):
    """Execute `statement` in autocommit mode, and return its rows."""
    engine = create_engine(url)
    try:
        async with engine.connect() as connection:
            await connection.execution_options(isolation_level="AUTOCOMMIT")
            result = await connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else []
    finally:
        await engine.dispose()


async def read_all_rows(url):
    """Map each table name to its rows, with values that compare equal across backends."""
    async with open_read_connection(url) as connection:
        return {
            table_name: (await connection.execute(select(table).order_by(*table.primary_key))).all()
            for table_name, table in metadata.tables.items()
        }


async def read_last_ids(url):
    async with open_read_connection(url) as connection:
        return await connection.run_sync(get_last_ids)


@contextmanager
def _create_postgres_database(server_url, template_name="template0"):
    database_name = f"test_{secrets.token_hex(8)}"
    create_statement = f"CREATE DATABASE {database_name} TEMPLATE {template_name}"
    run_coroutine(execute_sql(server_url, create_statement))
    try:
        yield server_url.set(database=database_name)
    finally:
        run_coroutine(execute_sql(server_url, f"DROP DATABASE {database_name} WITH (FORCE)"))


@pytest.fixture(scope="session")
def sqlite_template_path(tmp_path_factory):
    """The path of a migrated SQLite database with no rows."""
    template_path = tmp_path_factory.mktemp("template") / "empty.db"
    run_coroutine(migrate_database(create_sqlite_url(template_path)))
    return template_path


@pytest.fixture(scope="session")
def postgres_server_url():
    if not POSTGRES_SERVER_URL:
        pytest.skip(f"{POSTGRES_URL_VARIABLE} is not set")
    return make_url(POSTGRES_SERVER_URL).set(drivername="postgresql+asyncpg")


@pytest.fixture(scope="session")
def postgres_template_name(postgres_server_url):
    with _create_postgres_database(postgres_server_url) as url:
        run_coroutine(migrate_database(url))
        yield url.database


@pytest.fixture
def postgres_url(postgres_server_url, postgres_template_name):
    """The URL of a migrated PostgreSQL database with no rows."""
    with _create_postgres_database(postgres_server_url, postgres_template_name) as url:
        yield url


@pytest.fixture
def uninitialized_postgres_url(postgres_server_url):
    """The URL of a PostgreSQL database with no tables."""
    with _create_postgres_database(postgres_server_url) as url:
        yield url


@pytest.fixture
def database_url(request, sqlite_template_path, tmp_path):
    """The URL of a migrated database with no rows, parametrized by backend."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres_url")
    return create_sqlite_url(shutil.copy(sqlite_template_path, tmp_path / "game.db"))


@pytest.fixture
def uninitialized_database_url(request, database_url, tmp_path):
    """The URL of a database with no tables, on the same backend as `database_url`."""
    if get_sqlite_path(database_url):
        return create_sqlite_url(tmp_path / "uninitialized" / "game.db")
    return request.getfixturevalue("uninitialized_postgres_url")
