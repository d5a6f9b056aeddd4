"""/data erase removes all data of a user or a guild, and leaves other users' data usable."""
import asyncio
import logging
import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest

from bot.models import metadata
from bot.service import erasure
from bot.service.actor import Actor
from bot.service.jobs import Job
from bot.storage.urls import get_sqlite_path
from tests.cogs.data.erasure_scenarios import (
    TEXT_MARKER,
    populate_as_former_gm,
    populate_as_only_gm,
    populate_as_player,
    populate_outside_missions,
    run_checked_command,
    submit_checked_modal,
)
from tests.cogs.data.helpers import (
    erase_data,
    export_sheet,
    fail_statements,
    read_rows_by_table,
    upload_file,
)
from tests.sheets.samples import EXPORT_SAMPLE_NAME, read_sample
from tests.support.engine_events import register_engine_listener
from tools.fake_discord import InteractionResponse, Message
from tools.fake_discord.guild import Channel
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET
from tools.scenarios import create_character, end_mission, start_dune_mission

SWEEPS_PER_DAY = 24
# About three rows.
SMALL_BATCH_BYTES = 6000


class PopulatedGuild(NamedTuple):
    assisted_roll: InteractionResponse
    # The channel of the mission that follows the one in which `target` was the GM.
    next_mission_channel: Channel
    # The board of the mission in which `target` is the only GM.
    target_board: Message


@pytest.fixture
def target(guild):
    """The member whose data is erased."""
    return guild.add_member(f"{TEXT_MARKER} user")


@pytest.fixture
async def populated_guild(bot, service, guild, target, gm, player, other_player):
    next_mission_channel, dune_channel, channel_without_mission = (
        guild.add_channel() for _ in range(3)
    )
    assisted_roll = await populate_as_player(target, gm, player)
    await populate_as_former_gm(
        *(member.copy_to_channel(next_mission_channel) for member in (target, gm, other_player))
    )
    target_board = await populate_as_only_gm(
        target.copy_to_channel(dune_channel), other_player.copy_to_channel(dune_channel)
    )
    await populate_outside_missions(target.copy_to_channel(channel_without_mission))
    await bot.dispatcher.boards.drain_updates()
    # Closing saves the locations of the posted cards.
    await bot.dispatcher.cards.close()
    assert set(await read_rows_by_table(service, include_drafts=True)) == set(metadata.tables)
    return PopulatedGuild(assisted_roll, next_mission_channel, target_board)


def search_database_files(database_url, *search_values):
    """Return each encoding of `search_values`, as text or 64-bit integer, in the SQLite files."""
    database_path = get_sqlite_path(database_url)
    file_paths = database_path.parent.glob(f"{database_path.name}*")
    content = b"".join(path.read_bytes() for path in file_paths)
    encoded_values = [str(value).encode() for value in search_values]
    encoded_values += [
        value.to_bytes(8, "big") for value in search_values if isinstance(value, int)
    ]
    return [encoded_value for encoded_value in encoded_values if encoded_value in content]


async def search_tables(service, *search_values):
    """Return (table name, column value) for each case-insensitive match of `search_values`."""
    return [
        (table_name, column_value)
        for table_name, rows in (await read_rows_by_table(service, include_drafts=True)).items()
        for row in rows
        for column_value in row
        if any(str(value).lower() in repr(column_value).lower() for value in search_values)
    ]


async def run_sweeps_for_one_day(bot):
    for _ in range(SWEEPS_PER_DAY):
        await bot.retention.sweep_guilds()


@pytest.mark.parametrize("max_batch_bytes", [erasure.MAX_BATCH_BYTES, SMALL_BATCH_BYTES])
async def test_user_erase_removes_id_and_text_from_all_tables(
    populated_guild, service, target, monkeypatch, max_batch_bytes
):
    monkeypatch.setattr(erasure, "MAX_BATCH_BYTES", max_batch_bytes)
    assert await search_tables(service, TEXT_MARKER, target.id)
    assert "Erased" in (await erase_data(target)).rendered_text
    assert await search_tables(service, TEXT_MARKER, target.id) == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("scope", ["Mine", "Server"])
async def test_erase_removes_id_and_text_from_database_files(
    populated_guild, database_url, target, scope
):
    search_values = f"{TEXT_MARKER} ", target.id
    assert len(search_database_files(database_url, *search_values)) == 3
    target.can_manage_guild = True
    await erase_data(target, scope)
    assert search_database_files(database_url, *search_values) == []


async def test_user_erase_leaves_missions_and_sheets_of_other_users_usable(
    populated_guild, bot, target, gm, player, other_player
):
    ilsa_sheet = await export_sheet(player)
    tovan_sheet = await export_sheet(other_player, "Tovan")
    await erase_data(target)
    await bot.dispatcher.boards.drain_updates()
    assert "is over" in populated_guild.target_board.rendered_text
    assert await export_sheet(player) == ilsa_sheet
    assert "Open the hatch" in (await player.run_command("log")).rendered_text

    inputs = {"Dice": ["Die 1"], "Value": [DISTRESS_CALL_VALUE]}
    reroll = await submit_checked_modal(player, populated_guild.assisted_roll, "Re-roll", inputs)
    assert "[erased]" in reroll.rendered_text
    assert "Determination 0 → 1" in (await run_checked_command(gm, "undo")).rendered_text
    await run_checked_command(gm, "scene end")
    assert "is over" in (await end_mission(gm)).rendered_text

    assert await export_sheet(other_player, "Tovan") == tovan_sheet
    await end_mission(gm.copy_to_channel(populated_guild.next_mission_channel))
    tovan_message = await other_player.run_command("character show", character="Tovan")
    await submit_checked_modal(other_player, tovan_message, "Edit", {"Values": "Anew\nAfresh"})
    sefa_message = await other_player.run_command("character show", character="Sefa")
    await submit_checked_modal(other_player, sefa_message, "Recover", {"New": "Kin first"})


async def test_user_erase_preserves_unrelated_undo_data_and_other_guilds(
    discord, sta_board, gm, target
):
    other_guild_member = discord.add_guild().add_member(target.name, user_id=target.id)
    for member in (target, other_guild_member):
        await create_character(member, {**ILSA_SHEET, "Name": "Zq Hero"})
    await erase_data(target)
    assert "Undone" in (await run_checked_command(gm, "undo")).rendered_text
    assert (await export_sheet(other_guild_member)).name == "Zq Hero"


async def test_user_erase_preserves_identical_text_of_other_users(
    service, sta_board, gm, player, target
):
    await gm.run_command("mission gm", user=player)
    expected_rows = await read_rows_by_table(service)
    await create_character(
        target, {"Name": player.name, "Values": f"{DISTRESS_CALL_VALUE}\nThe Silent Relay"}
    )
    await erase_data(target)
    assert await read_rows_by_table(service) == expected_rows


async def test_identical_text_of_two_users_is_erased_per_author(service, sta_board, gm, player):
    await player.run_command("threat", change=1, reason="The Silent Relay")
    await erase_data(gm)
    ((table_name, payload),) = await search_tables(service, "Silent")
    assert table_name == "journal_entries" and payload["reason"]["author_id"] == player.id
    await erase_data(player)
    assert await search_tables(service, "Silent") == []


async def test_guild_erase_removes_all_rows_of_only_that_guild(
    discord, service, admin, gm, player, other_player, target
):
    other_guild = discord.add_guild()
    other_guild_members = [
        other_guild.add_member(member.name, user_id=member.id)
        for member in (gm, player, other_player)
    ]
    await start_dune_mission(*other_guild_members)
    other_guild_rows = await read_rows_by_table(service)
    await populate_as_player(target, gm, player)
    await erase_data(admin, "Server")
    assert await read_rows_by_table(service) == other_guild_rows
    await run_checked_command(gm, "mission start", title="Afresh")


@pytest.mark.parametrize("scope", ["Mine", "Server"])
async def test_interrupted_erase_is_reported_and_completed_by_second_click(
    service, target, gm, player, error_log, monkeypatch, scope
):
    monkeypatch.setattr(erasure, "MAX_BATCH_BYTES", SMALL_BATCH_BYTES)
    await populate_as_player(target, gm, player)
    target.can_manage_guild = True
    confirmation = await target.run_command("data erase", scope=scope)
    with fail_statements("DELETE FROM journal_entries", success_count=1):
        assert "partly done" in (await target.click_button(confirmation, "Erase")).rendered_text
    assert error_log.consume_records() and await search_tables(service, TEXT_MARKER)
    assert "Erased" in (await target.click_button(confirmation, "Erase")).rendered_text
    assert await search_tables(service, TEXT_MARKER, target.id) == []


async def test_user_erase_covers_rows_written_after_search(service, guild, sta_board, gm, player):
    await gm.run_command("mission gm", user=player)
    await gm.run_command("trait add", text=f"{TEXT_MARKER} fog")
    job = Job(service, Actor(guild.id, user_id=gm.id))
    progress = await erasure.prepare_user_erasure(job)
    await run_checked_command(player, "undo")
    await run_checked_command(gm, "roll", stats="10+4", npc=f"{TEXT_MARKER} guard")
    await job.write(lambda uow: erasure.erase_user_data(uow, progress))
    assert await search_tables(service, TEXT_MARKER, gm.id) == []


async def test_guild_erase_logs_ids_without_game_text(sta_board, guild, admin, caplog):
    caplog.set_level(logging.INFO, "bot.cogs.data")
    await erase_data(admin, "Server")
    messages = [record.getMessage() for record in caplog.records if record.name == "bot.cogs.data"]
    assert messages == [f"Erased guild {guild.id} at the request of user {admin.id}."]


async def test_guild_erase_requires_manage_guild_for_command_and_confirmation(sta_board, admin, gm):
    assert not (await gm.run_command("data erase", scope="Server")).button_labels
    confirmation = await admin.run_command("data erase", scope="Server")
    admin.can_manage_guild = False
    assert "Manage Server" in (await admin.click_button(confirmation, "Erase")).rendered_text
    await run_checked_command(gm, "mission status")


async def test_erase_applies_once_and_discards_drafts(player):
    preview = await upload_file(player, read_sample(EXPORT_SAMPLE_NAME))
    confirmation, unused_confirmation = [await player.run_command("data erase") for _ in range(2)]
    responses = await asyncio.gather(
        *(player.click_button(confirmation, "Erase") for _ in range(5))
    )
    assert sum("Erased" in response.rendered_text for response in responses) == 1
    await create_character(player, ILSA_SHEET)
    assert "expired" in (await player.click_button(unused_confirmation, "Erase")).rendered_text
    assert "expired" in (await player.click_button(preview, "Save")).rendered_text
    assert (await export_sheet(player)).name == "Ilsa"


@pytest.mark.sqlite_only
async def test_erase_succeeds_despite_failed_wal_truncation_and_sweep_completes_it(
    bot, database_url, target
):
    def fail_wal_checkpoint(_connection, _cursor, statement, *_arguments):
        if "wal_checkpoint" in statement:
            raise sqlite3.OperationalError("database or disk is full")

    await create_character(target, ILSA_SHEET)
    with register_engine_listener("before_cursor_execute", fail_wal_checkpoint):
        assert "Erased" in (await erase_data(target)).rendered_text
    assert search_database_files(database_url, DISTRESS_CALL_VALUE)
    await run_sweeps_for_one_day(bot)
    assert not search_database_files(database_url, DISTRESS_CALL_VALUE)


@pytest.mark.sqlite_only
async def test_sweep_removes_residual_data_from_free_pages_within_one_day(
    bot, database_url, target
):
    residual_text = f"{TEXT_MARKER} residual"
    await create_character(target, ILSA_SHEET)
    # SQLite occasionally leaves deleted content in free pages; secure_delete=OFF guarantees it.
    with closing(sqlite3.connect(database_url.database)) as connection:
        connection.execute("PRAGMA secure_delete=OFF")
        connection.executescript(
            f"CREATE TABLE residual AS SELECT '{residual_text}'; DROP TABLE residual"
        )
    await erase_data(target)
    assert search_database_files(database_url, residual_text)
    await run_sweeps_for_one_day(bot)
    assert not search_database_files(database_url, residual_text)
