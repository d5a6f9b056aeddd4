"""With a slow, locked or full database, the response states correctly what was saved."""
import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.ui import dispatcher
from tests.reliability.helpers import (
    OFFER_OPTIONS,
    TIMEOUT_SECONDS,
    get_result_message,
    preview_sheet,
    read_column,
    read_snapshot,
    set_up_mission,
)
from tests.support.service_user import parse_sheet
from tools.sample_data import ILSA_SHEET

pytestmark = pytest.mark.sqlite_only

NOT_SAVED_TEXT = "nothing was saved"


@contextmanager
def lock_database(url):
    with closing(sqlite3.connect(url.database, timeout=TIMEOUT_SECONDS)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def simulate_full_disk(process, max_file_bytes=0):
    """Make every write of `process` beyond the offset `max_file_bytes` fail."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("resource.prlimit requires Linux")
    old_limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (max_file_bytes, old_limits[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, old_limits)


@pytest.fixture
def deferring_runner(discord, database_url, monkeypatch):
    """A function that awaits an interaction, locking the database until the bot defers."""

    async def run_deferred(interaction):
        monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", 0.01)
        previous_tokens = set(discord.interactions)
        with lock_database(database_url):
            task = asyncio.create_task(interaction)
            (token,) = await discord.wait_until(lambda: set(discord.interactions) - previous_tokens)
            await discord.wait_until(
                lambda: discord.interactions[token].is_acknowledged, TIMEOUT_SECONDS
            )
        monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", TIMEOUT_SECONDS)
        response = await task
        assert response.is_deferred
        return response

    return run_deferred


async def test_deferred_offer_mentions_player_in_followup(sta_board, gm, player, deferring_runner):
    placeholder = await deferring_runner(gm.run_command("offer", **OFFER_OPTIONS))
    offer = await placeholder.wait_for_followup()
    assert (
        placeholder.is_ephemeral
        and not offer.is_ephemeral
        and offer.notified_mentions == {player.id}
    )
    response = await deferring_runner(player.click_button(offer, "Challenge"))
    assert response.is_update and "Determination 1 → 2" in offer.rendered_text


async def test_deferred_approval_mentions_player_in_followup(
    sta_board, gm, player, deferring_runner
):
    suggestion = await player.run_command("suggest", belief="rule", situation="They beg")
    offer = await (
        await deferring_runner(gm.click_button(suggestion, "Approve"))
    ).wait_for_followup()
    assert offer.notified_mentions == {player.id} and "Comply" in offer.button_labels


async def test_deferred_error_stays_ephemeral(sta_board, gm, other_player, deferring_runner):
    offer = await gm.run_command("offer", **OFFER_OPTIONS)
    for error in [
        await deferring_runner(other_player.click_button(offer, "Comply")),
        await deferring_runner(other_player.run_command("undo")),
    ]:
        assert error.is_ephemeral and "Only" in error.rendered_text
    assert "Comply" in offer.button_labels


async def test_deferred_modal_reports_timeout(
    discord, bot, sta_board, guild, deferring_runner, monkeypatch
):
    service_read = bot.dispatcher.service.read

    # The write lock does not delay the read that opens a modal.
    async def read_after_deferral(*arguments):
        await discord.wait_until(
            lambda: all(
                interaction.is_acknowledged for interaction in discord.interactions.values()
            )
        )
        return await service_read(*arguments)

    monkeypatch.setattr(bot.dispatcher.service, "read", read_after_deferral)
    response = await deferring_runner(guild.add_member("cai").click_button(sta_board, "Join"))
    assert response.is_ephemeral and "Try again" in response.rendered_text


async def test_deferral_applied_despite_http_error_sends_followup(
    discord, sta_board, gm, deferring_runner
):
    discord.inject_fault("POST", "/callback$", 502, should_apply_request=True)
    placeholder = await deferring_runner(gm.run_command("offer", **OFFER_OPTIONS))
    assert "Comply" in (await placeholder.wait_for_followup()).button_labels
    assert discord.api_errors.pop().code == 40060


async def test_locked_database_rejects_writes_and_allows_reads(discord, process, database_url):
    gm, player, _ = await set_up_mission(discord.add_guild())
    with lock_database(database_url):
        task = asyncio.create_task(gm.run_command("threat", change=1))
        assert (
            "●○○ 1/3"
            in (await get_result_message(await player.run_command("character show"))).rendered_text
        )
        error = await task
    assert error.is_ephemeral and NOT_SAVED_TEXT in error.rendered_text
    assert (
        "Threat 4 → 6"
        in (await get_result_message(await gm.run_command("threat", change=2))).rendered_text
    )


async def test_full_disk_at_any_offset_rolls_back_commit(discord, process, database_url):
    gm, player, _ = await set_up_mission(discord.add_guild())
    offer = await get_result_message(await gm.run_command("offer", **OFFER_OPTIONS))
    initial_snapshot = await read_snapshot(database_url)
    wal_bytes = Path(f"{database_url.database}-wal").stat().st_size
    for max_file_bytes in range(wal_bytes, wal_bytes + 1_000_000, 3000):
        with simulate_full_disk(process, max_file_bytes):
            response = await player.click_button(offer, "Challenge")
            assert (
                "Threat 4"
                in (await get_result_message(await gm.run_command("threat"))).rendered_text
            )
        if not response.is_ephemeral:
            break
        assert (
            NOT_SAVED_TEXT in response.rendered_text
            and await read_snapshot(database_url) == initial_snapshot
        )
    assert max_file_bytes > wal_bytes and "Determination 1 → 2" in response.rendered_text


async def test_write_rejected_by_full_disk_is_absent_after_restart(discord, process, database_url):
    gm, _, _ = await set_up_mission(discord.add_guild())
    with simulate_full_disk(process):
        assert NOT_SAVED_TEXT in (await gm.run_command("threat", change=1)).rendered_text
    await process.kill_process()
    await process.start_process()
    assert await read_column(database_url, "missions", "threat") == [4]


async def test_import_rejected_by_full_disk_can_be_retried(discord, process):
    player = discord.add_guild().add_member("ann")
    preview = await preview_sheet(player, parse_sheet(ILSA_SHEET))
    with simulate_full_disk(process):
        assert NOT_SAVED_TEXT in (await player.click_button(preview, "Save")).rendered_text
    message = await get_result_message(await player.click_button(preview, "Save"))
    assert not message.is_ephemeral and "Ilsa" in message.rendered_text


async def test_erase_reports_success_when_full_disk_fails_wal_checkpoint(
    discord, process, database_url
):
    gm, player, _ = await set_up_mission(discord.add_guild())
    for digit in range(10):
        await gm.run_command("threat", change=1, reason=f"{digit}" * 200)
    await process.stop_process()
    await process.start_process()
    # This limit allows the erase's WAL writes, but not a checkpoint into the larger main file.
    max_file_bytes = Path(database_url.database).stat().st_size // 2
    prompt = await player.run_command("data erase")
    with simulate_full_disk(process, max_file_bytes):
        response = await player.click_button(prompt, "Erase")
    assert await read_column(database_url, "characters", "name") == ["Tovan"]
    assert "Erased" in response.rendered_text


async def test_failed_modal_submission_keeps_input(sta_board, guild, database_url, error_log):
    new_player = guild.add_member("cai")
    modal = await new_player.click_button(sta_board, "Join")
    with closing(sqlite3.connect(database_url.database, timeout=TIMEOUT_SECONDS)) as connection:
        connection.execute("ALTER TABLE journal_entries RENAME TO renamed_table")
        error = await new_player.submit_modal(modal, {"Name": "Cai", "Values": "Never twice"})
        connection.execute("ALTER TABLE renamed_table RENAME TO journal_entries")
    assert NOT_SAVED_TEXT in error.rendered_text and error_log.consume_records()
    response = await new_player.submit_modal(await new_player.click_button(error, "Reopen form"))
    assert "Cai joins" in response.rendered_text and "Never twice" in response.rendered_text
