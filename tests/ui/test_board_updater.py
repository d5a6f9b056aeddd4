"""Debounced board edits, and moving the board with /mission status."""
import asyncio
from contextlib import suppress
from unittest.mock import AsyncMock

import pytest
from discord.http import Ratelimit

from bot.ui import debouncer
from tests.reliability.helpers import TIMEOUT_SECONDS
from tools.fake_discord.errors import ResponseTimeoutError
from tools.sample_data import PROMISE_VALUE

# The timeout for `move_board` while an edit is in flight. It expires if `move_board` blocks.
MOVE_TIMEOUT_SECONDS = 0.3


def is_moved_notice(message, new_board):
    return message.content.endswith(f"/{new_board.id}") and not message.embeds


async def test_board_shows_results_of_later_actions(discord, sta_board, gm, player):
    await gm.run_command("offer", character="Ilsa", belief="rule")
    await gm.run_command("trait add", text="Ion storm")
    await gm.run_command("directive add", kind="Objective", text="Bring them home")
    await player.run_command("momentum", change=2)
    await discord.wait_until(lambda: "Momentum 2/6" in sta_board.rendered_text)
    expected_texts = ("Ilsa", "Tovan", PROMISE_VALUE, "Ion storm", "Bring them home", "Threat 4")
    for expected_text in expected_texts:
        assert expected_text in sta_board.rendered_text


async def test_action_burst_causes_one_edit_after_all_responses(bot, sta_board, player):
    board_updater = bot.dispatcher.boards
    await board_updater.drain_updates()
    initial_edit_count = sta_board.edit_count
    # Holding `_read_lock` defers the edit until the burst ends, regardless of its duration.
    async with board_updater._read_lock:
        for _ in range(5):
            await player.run_command("threat", change=1)
        assert sta_board.edit_count == initial_edit_count
    await board_updater.drain_updates()
    assert sta_board.edit_count == initial_edit_count + 1
    assert "Threat 9" in sta_board.rendered_text


async def test_mission_status_redirects_updates_to_new_board(discord, bot, sta_board, gm):
    new_board = (await gm.run_command("mission status")).message
    await gm.run_command("threat", change=3)
    await discord.wait_until(lambda: "Threat 7" in new_board.rendered_text)
    await bot.dispatcher.close()
    assert is_moved_notice(sta_board, new_board)


async def test_edit_in_flight_does_not_overwrite_moved_notice(
    discord, bot, sta_board, gm, monkeypatch
):
    await bot.dispatcher.boards.drain_updates()
    discord.expire_tokens()
    # FakeDiscord sends no rate limit headers, so discord.py's Ratelimit would serialize the edits.
    monkeypatch.setattr(Ratelimit, "acquire", AsyncMock())
    with discord.delay_request("PATCH", f"^/channels/.*/{sta_board.id}$") as delay:
        await gm.run_command("threat", change=1)
        await discord.wait_until(lambda: delay.has_received_request)
        new_board = (await gm.run_command("mission status")).message
        with suppress(ResponseTimeoutError):
            await discord.wait_until(
                lambda: is_moved_notice(sta_board, new_board), MOVE_TIMEOUT_SECONDS
            )
    await gm.run_command("threat", change=2)
    await discord.wait_until(lambda: "Threat 7" in new_board.rendered_text)
    await bot.dispatcher.close()
    assert is_moved_notice(sta_board, new_board)


@pytest.mark.parametrize(
    "command_name, options", [("threat", {"change": 1}), ("mission status", {})]
)
async def test_rate_limited_edit_does_not_block_shutdown(
    discord, bot, gm, monkeypatch, command_name, options
):
    board = (await gm.run_command("mission start", title="Relay")).message
    monkeypatch.setattr(debouncer, "CLOSE_TIMEOUT_SECONDS", 0)
    fault = discord.inject_fault("PATCH", f"/{board.id}$", 429, retry_after_seconds=3600)
    await gm.run_command(command_name, **options)
    await discord.wait_until(lambda: fault.remaining_count == 0)
    await asyncio.wait_for(bot.dispatcher.close(), TIMEOUT_SECONDS)
    assert board.edit_count == 0
