"""Discord's deadline for the initial response: late interactions, uploads and queued writes."""
import asyncio
from math import inf

import pytest

from bot.cogs import rolls
from bot.ui import dispatcher
from bot.ui.acknowledgement import Acknowledgement
from tests.reliability.helpers import TIMEOUT_SECONDS, get_result_message, read_column
from tests.reliability.test_database_failures import lock_database
from tools.fake_discord import ResponseTimeoutError
from tools.fake_discord.protocol import ErrorCode

pytestmark = pytest.mark.sqlite_only

HOUR_SECONDS = 3600


@pytest.mark.parametrize("clock_skew_seconds", [-HOUR_SECONDS, HOUR_SECONDS])
async def test_late_interaction_changes_nothing_despite_clock_skew(
    discord, bot, player, database_url, clock_skew_seconds
):
    discord.clock_skew_seconds = clock_skew_seconds
    response = await player.run_command("roll", stats="9+3")
    assert "rolls" in response.text and len(response.requests) == 1
    request_count = len(discord.requests)
    discord.delivery_delay_seconds = 2 * TIMEOUT_SECONDS
    with pytest.raises(ResponseTimeoutError):
        await player.run_command("roll", stats="9+3")
    await discord.wait_until(lambda: len(discord.requests) > request_count, TIMEOUT_SECONDS)
    await bot.dispatcher.close()
    assert len(await read_column(database_url, "rolls", "id")) == 1
    assert len(discord.requests) == request_count + 1


async def test_interaction_with_overestimated_age_is_deferred_and_applied(discord, player):
    await player.run_command("help")
    discord.clock_skew_seconds = -HOUR_SECONDS
    response = await player.run_command("roll", stats="9+3")
    assert response.is_deferred and "rolls" in (await get_result_message(response)).text


@pytest.mark.parametrize("is_expired", [False, True])
async def test_write_that_outlasts_defer_timeout_commits_only_after_deferral(
    discord, bot, player, database_url, monkeypatch, is_expired
):
    def render_slowly(*arguments, **options):
        monkeypatch.setattr(Acknowledgement, "seconds_until_deferral", 0)
        return render_roll(*arguments, **options)

    render_roll = rolls.render_roll
    monkeypatch.setattr(rolls, "render_roll", render_slowly)
    discord.inject_fault("POST", "/callback$", 404, ErrorCode.UNKNOWN_INTERACTION, int(is_expired))
    await asyncio.gather(player.run_command("roll", stats="9+3"), return_exceptions=True)
    await bot.dispatcher.close()
    expected_count = 0 if is_expired else 1
    assert len(await read_column(database_url, "rolls", "id")) == expected_count
    assert len(player.channel.messages) == expected_count


async def test_slow_upload_delivers_copy_and_restore_button(discord, sta_board, player):
    await player.run_command("mission leave")
    discord.upload_duration_seconds = discord.acknowledgement_timeout_seconds + 0.1
    response = await player.run_command("character delete")
    assert response.is_ephemeral and response.files
    assert "Ilsa" in (await player.click_button(response, "Restore")).text


async def test_slow_upload_delivers_public_recap(discord, sta_board, gm):
    discord.upload_duration_seconds = discord.acknowledgement_timeout_seconds + 0.1
    recap = await gm.click_button(await gm.run_command("mission end"), "End mission")
    assert recap.files and not recap.is_ephemeral


async def test_modal_opens_while_write_of_same_user_is_blocked(
    bot, sta_board, player, database_url
):
    await bot.dispatcher.boards.drain_updates()
    with lock_database(database_url):
        write_task = asyncio.create_task(player.run_command("roll", stats="9+3"))
        assert (await player.run_command("character edit")).modal
        assert not write_task.done()
    assert "rolls" in (await write_task).text


async def test_rate_limited_response_does_not_block_shutdown(discord, bot, player, monkeypatch):
    monkeypatch.setattr(dispatcher, "CLOSE_TIMEOUT_SECONDS", 0)
    discord.inject_fault("POST", "/callback$", 429, count=inf, retry_after_seconds=HOUR_SECONDS)
    request_count = len(discord.requests)
    task = asyncio.create_task(player.run_command("help"))
    await discord.wait_until(lambda: len(discord.requests) > request_count, TIMEOUT_SECONDS)
    await asyncio.wait_for(bot.dispatcher.close(), TIMEOUT_SECONDS)
    assert task.cancel()
