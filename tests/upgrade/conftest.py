"""Fixtures that run the bot on the first release's database, migrated on each backend."""
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.service.game_service import GameService
from bot.storage.database import Database
from bot.storage.database_copy import copy_database
from bot.storage.migration import migrate_database
from bot.storage.urls import create_sqlite_url, get_sqlite_path
from tests.upgrade.recordings import DISCORD_STATE, FIXTURES_DIRECTORY, RecordedGuilds


@pytest.fixture(scope="session")
def released_database_path(tmp_path_factory):
    database_path = tmp_path_factory.mktemp("released") / "game.db"
    with closing(sqlite3.connect(database_path)) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        connection.executescript((FIXTURES_DIRECTORY / "database.sql").read_text("utf-8"))
    return database_path


@pytest.fixture
async def released_url(released_database_path, uninitialized_database_url, tmp_path, monkeypatch):
    """The URL of a database with the fixture's rows, at revision 0001."""
    # The backup of a PostgreSQL database is written below the working directory.
    monkeypatch.chdir(tmp_path)
    source_url = create_sqlite_url(shutil.copy(released_database_path, tmp_path / "released.db"))
    if get_sqlite_path(uninitialized_database_url):
        return source_url
    await copy_database(source_url, uninitialized_database_url)
    return uninitialized_database_url


@pytest.fixture
async def upgraded_url(released_url):
    await migrate_database(released_url)
    return released_url


@pytest.fixture
async def service(upgraded_url):
    database = Database(upgraded_url)
    random = Random(DISCORD_STATE["replay_seed"])
    yield GameService(database, random, lambda: DISCORD_STATE["replay_timestamp"])
    await database.close()


@pytest.fixture
def private_channel_names():
    return ()


@pytest.fixture
def recorded_guilds(discord, released_database_path, private_channel_names):
    recorded_guilds = RecordedGuilds(discord, private_channel_names)
    with closing(sqlite3.connect(released_database_path)) as connection:
        boards = connection.execute("SELECT board_channel_id, board_message_id FROM missions")
        for channel_id, message_id in boards:
            recorded_guilds.add_message(channel_id, message_id)
    return recorded_guilds


@pytest.fixture
def upgraded_guilds(recorded_guilds, bot):
    """`recorded_guilds`, created before `bot` connects so that it marks none as removed."""
    return recorded_guilds
