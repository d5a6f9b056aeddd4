"""The export-user, erase-user and erase-server commands."""
from pathlib import Path

import pytest
from sqlalchemy import insert

from bot.cli import run_cli
from bot.data_requests import run_erase_guild, run_erase_user, run_export_user
from bot.models.drafts import Draft
from bot.settings import DEFAULT_DATABASE_PATH
from bot.sheets.files import parse_import
from bot.storage import sqlite_vacuum
from bot.storage.connections import open_exclusive_transaction
from bot.storage.errors import HostError
from bot.storage.urls import create_sqlite_url
from tests.support.databases import execute_sql, format_database_url
from tools.sample_data import ILSA_SHEET, TOVAN_SHEET
from tools.scenarios import create_character

CHARACTERS_QUERY = "SELECT guild_id, name FROM characters ORDER BY id"


@pytest.fixture
async def second_guild(discord, bot, player, other_player):
    """`player` has Ilsa in `guild` and in this guild. `other_player` has Tovan in `guild`."""
    second_guild = discord.add_guild()
    await create_character(other_player, TOVAN_SHEET)
    for member in (player, second_guild.add_member(player.name, user_id=player.id)):
        await create_character(member, ILSA_SHEET)
    return second_guild


async def test_export_user_writes_importable_file_per_guild_without_overwriting(
    database_url, guild, second_guild, player
):
    await run_export_user(database_url, player.id, None)
    names_by_file = {
        path.name: parse_import(path.read_bytes()).name
        for path in Path(f"user-{player.id}").iterdir()
    }
    assert names_by_file == {
        f"guild-{guild.id}.json": "Ilsa",
        f"guild-{second_guild.id}.json": "Ilsa",
    }
    with pytest.raises(FileExistsError):
        await run_export_user(database_url, player.id, None)


async def test_erase_user_erases_only_that_user_in_all_guilds_while_bot_runs(
    shell, database_url, guild, second_guild, player, other_player
):
    exit_code, output = await shell.run_command(
        f"determination-bot erase-user {player.id}", DATABASE_URL=format_database_url(database_url)
    )
    assert exit_code == 0 and "actions: 2" in output
    assert await execute_sql(database_url, CHARACTERS_QUERY) == [(guild.id, "Tovan")]
    assert not any(b"Ilsa" in path.read_bytes() for path in Path().glob("game.db*"))
    assert "Tovan" in (await other_player.run_command("character show")).rendered_text


async def test_erase_commands_reach_guild_that_has_only_drafts(database_url):
    draft_values = {"guild_id": 7, "kind": "sheet", "content": b"Ilsa", "expires_at": 2**40}
    async with open_exclusive_transaction(database_url) as connection:
        for user_id in (8, 9):
            await connection.execute(
                insert(Draft).values(token=str(user_id), user_id=user_id, **draft_values)
            )
    await run_erase_user(database_url, 8)
    assert await execute_sql(database_url, "SELECT user_id FROM drafts") == [(9,)]
    await run_erase_guild(database_url, 7)
    assert await execute_sql(database_url, "SELECT user_id FROM drafts") == []


@pytest.mark.sqlite_only
async def test_vacuum_postponed_by_erase_command_runs_at_next_start(
    shell, bot, service, database_url, guild, second_guild, monkeypatch, capsys
):
    monkeypatch.setattr(sqlite_vacuum, "MAX_FAST_VACUUM_BYTES", 0)
    await run_erase_guild(database_url, guild.id)
    assert "at its next start" in capsys.readouterr().out
    await bot.close()
    async with shell.create_bot_process(DATABASE_URL=format_database_url(database_url)) as process:
        assert await execute_sql(database_url, "PRAGMA user_version") == [(0,)]
    assert process.output.index("Completed the VACUUM") < process.output.index("Starting version")


async def test_erase_server_erases_only_that_guild(database_url, guild, second_guild):
    await run_erase_guild(database_url, guild.id)
    assert await execute_sql(database_url, CHARACTERS_QUERY) == [(second_guild.id, "Ilsa")]


async def test_unknown_id_is_reported(database_url):
    with pytest.raises(HostError, match="User 7 has no"):
        await run_export_user(database_url, 7, None)
    with pytest.raises(HostError, match="Guild 7 has no"):
        await run_erase_guild(database_url, 7)


async def test_missing_database_is_reported_and_not_created():
    with pytest.raises(HostError, match="no database"):
        await run_erase_user(create_sqlite_url(DEFAULT_DATABASE_PATH), 7)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("id_text", ["@ann", "9" * 19])
def test_invalid_id_is_rejected(monkeypatch, capsys, id_text):
    monkeypatch.setattr("sys.argv", ["determination-bot", "erase-user", id_text])
    with pytest.raises(SystemExit, match="2"):
        run_cli()
    assert "expected a Discord id" in capsys.readouterr().err
