"""The `secret` option of /roll, and Reveal."""
import re

import pytest

from tests.cogs.helpers import assert_error, get_response_text, submit_button_modal
from tests.cogs.play_by_post import wait_until_idle
from tests.cogs.text_crawler import crawl_member_text, serialize_public_messages
from tools.scenarios import end_mission

SECRET_TASK = "Pick the lock"
SECRET_PATTERN = re.compile(rf"{SECRET_TASK}|\b13, 1?7\b")


@pytest.fixture
async def roll(sta_board, player, dice):
    dice.queue_faces(13, 7)
    return await player.run_command(
        "roll", stats="daring sec", difficulty=1, task=SECRET_TASK, secret=True
    )


async def test_secret_roll_is_visible_only_to_roller_and_gm(
    bot, discord, roll, gm, player, other_player, dice
):
    notice = await roll.wait_for_followup()
    assert roll.is_ephemeral and not notice.is_ephemeral and "in secret" in notice.text
    dice.queue_faces(17)
    await submit_button_modal(player, roll, "Re-roll", {"Dice": ["Die 2"], "Talent": "Bold"})
    await gm.run_command("undo")
    for member in (player, gm):
        assert "(13, 7)" in await get_response_text(member, "log")
    assert not SECRET_PATTERN.search(await crawl_member_text(other_player, "Ilsa"))
    assert_error(await other_player.run_command("pending"), "Nothing waits for you")
    await end_mission(gm)
    await wait_until_idle(bot)
    assert not SECRET_PATTERN.search(serialize_public_messages(discord))


async def test_reveal_from_pending_list_posts_roll_and_banks_momentum(roll, player, other_player):
    assert "Momentum 0/6" in await get_response_text(player, "momentum")
    response = await player.click_button(await player.run_command("pending"), "Reveal")
    card = await response.wait_for_followup()
    assert not card.is_ephemeral and "(13, 7)" in card.text and "Momentum 0 → 1" in card.text
    assert "(13, 7)" in await get_response_text(other_player, "log")
    assert_error(await player.click_button(roll, "Reveal"), "already revealed")


async def test_gm_secret_roll_posts_no_notice(bot, sta_board, gm):
    roll = await gm.run_command("roll", stats="9+2", npc="Spy", secret=True)
    await wait_until_idle(bot)
    assert roll.is_ephemeral and not roll.followups
    assert not (await (await gm.click_button(roll, "Reveal")).wait_for_followup()).is_ephemeral
