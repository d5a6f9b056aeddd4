"""Database fixtures for the storage tests."""
import shutil

import pytest
from sqlalchemy import insert

from bot.models.drafts import Draft
from bot.service.game_service import GameService
from bot.storage import schema
from bot.storage.connections import open_exclusive_transaction
from bot.storage.database import Database
from bot.storage.urls import create_sqlite_url, get_sqlite_path
from tests.storage.items import GUILD_ID, create_item_table
from tests.support.databases import read_all_rows, run_coroutine
from tools.dice import ScriptedRandom
from tools.fake_discord import FakeDiscord
from tools.in_process_bot import run_bot_in_process
from tools.sample_data import ORRIN_SHEET
from tools.scenarios import create_character, start_dune_mission


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    """A temporary working directory, since PostgreSQL backups are written relative to it."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def database(database_url):
    """A `Database` with an additional, empty `items` table."""
    database = Database(database_url)
    await database.write(GUILD_ID, create_item_table)
    yield database
    await database.close()


async def play_dune_scenario(service, guild):
    """Create rows in every table, and delete the newest character."""
    gm, player, other_player = map(guild.add_member, ("gm", "ann", "ben"))
    await start_dune_mission(gm, player, other_player)
    offer = await gm.run_command(
        "offer", character="Sefa", belief="duty", situation="Le sel “brûle” 🔥"
    )
    await player.click_button(offer, "Challenge")
    await player.run_command("roll", stats="faith battle", difficulty=1, determination="faith")
    await gm.run_command("track add", name="Dig", size=7)
    await gm.run_command("task", stats="battle", character="Orrin", track="Dig")
    await gm.run_command("scene end")
    await player.run_command("notify", level="Required")
    modal = await player.run_command("drive recover", drive="duty")
    await player.submit_modal(modal, {"New statement": "My House can be wrong"})
    await create_character(other_player, {**ORRIN_SHEET, "Name": "Spare"})
    await other_player.run_command("character delete", character="Spare")
    insert_draft = insert(Draft).values(
        token="token",
        guild_id=gm.guild.id,
        user_id=gm.id,
        kind="binary",
        content=b"\x00\xff",
        expires_at=2**40,
    )
    await service.database.write(gm.guild.id, lambda session: session.execute(insert_draft))


async def populate_database(url):
    service = GameService(Database(url), ScriptedRandom())
    try:
        async with FakeDiscord() as discord, run_bot_in_process(discord, service):
            await play_dune_scenario(service, discord.add_guild())
    finally:
        await service.database.close()
    rows_by_table = await read_all_rows(url)
    assert [table_name for table_name, rows in rows_by_table.items() if not rows] == []


@pytest.fixture(scope="session")
def populated_template_path(sqlite_template_path, tmp_path_factory):
    template_path = shutil.copy(sqlite_template_path, tmp_path_factory.mktemp("populated"))
    run_coroutine(populate_database(create_sqlite_url(template_path)))
    return template_path


@pytest.fixture
async def populated_url(database_url, populated_template_path):
    """The URL of a closed database with the rows of `play_dune_scenario`."""
    if database_path := get_sqlite_path(database_url):
        shutil.copyfile(populated_template_path, database_path)
    else:
        await populate_database(database_url)
    return database_url


@pytest.fixture
async def revision_0001_url(uninitialized_database_url):
    """The URL of a database at revision 0001 that contains guild 7."""
    async with open_exclusive_transaction(uninitialized_database_url) as connection:
        await connection.run_sync(schema.upgrade_schema, "0001")
        await connection.exec_driver_sql("INSERT INTO servers (id, belief_limit) VALUES (7, 4)")
    return uninitialized_database_url
