"""Pings for the users who must act or who wait, and /notify."""
import pytest

from bot.service.notifications import QUIET_PERIOD_SECONDS
from tests.cogs.helpers import get_response_text, submit_button_modal
from tests.cogs.play_by_post import advance_clock, send_offer, wait_until_idle


@pytest.fixture
def ping_collector(bot, service, guild):
    """A function that awaits an action, and returns the user ids that its messages ping."""
    advance_clock(service, 0)

    async def collect_pings(action):
        message_count = len(guild.default_channel.messages)
        await action
        await wait_until_idle(bot)
        new_messages = guild.default_channel.messages[message_count:]
        return [user_id for message in new_messages for user_id in message.notified_mentions]

    return collect_pings


async def test_answer_pings_offering_gm_only_after_quiet_period(
    ping_collector, sta_board, service, gm, player, admin
):
    await gm.run_command("mission gm", user=admin)
    first_offer, second_offer = await send_offer(gm), await send_offer(gm, belief="rule")
    advance_clock(service, QUIET_PERIOD_SECONDS - 1)
    assert await ping_collector(player.click_button(first_offer, "Refuse")) == []
    advance_clock(service, 2)
    assert await ping_collector(player.click_button(second_offer, "Refuse")) == [gm.id]


async def test_required_action_pings_once_regardless_of_quiet_period(
    ping_collector, sta_board, service, gm, player
):
    for belief, idle_seconds in (("distress", 0), ("rule", QUIET_PERIOD_SECONDS + 1)):
        offer = await send_offer(gm, belief=belief)
        assert offer.notified_mentions == {player.id}
        advance_clock(service, idle_seconds)
        assert await ping_collector(player.click_button(offer, "Comply")) == [gm.id]


async def test_roller_is_pinged_when_result_changes(
    ping_collector, sta_board, service, gm, player, other_player, dice
):
    dice.queue_faces(4, 19, 19, 2)
    roll = await player.run_command("roll", stats="daring conn", difficulty=2)
    advance_clock(service, QUIET_PERIOD_SECONDS + 1)
    missed_assist = submit_button_modal(gm, roll, "Assist", {"Stats": "9+2", "Name": "The ship"})
    assert await ping_collector(missed_assist) == []
    assist = submit_button_modal(other_player, roll, "Assist", {"Stats": "control conn"})
    assert await ping_collector(assist) == [player.id]
    assert await ping_collector(gm.click_button(roll, "Veto")) == [player.id]


@pytest.mark.parametrize(
    "level, is_offer_pinged, is_veto_pinged",
    [("All", True, True), ("Required", True, False), ("None", False, False)],
)
async def test_notify_level_selects_pings(
    ping_collector, sta_board, service, gm, player, level, is_offer_pinged, is_veto_pinged
):
    assert (await player.run_command("notify", level=level)).is_ephemeral
    assert (await get_response_text(player, "notify")).startswith(level)
    roll = await player.run_command("roll", stats="daring conn")
    advance_clock(service, QUIET_PERIOD_SECONDS + 1)
    assert (player.id in await ping_collector(send_offer(gm))) is is_offer_pinged
    assert (player.id in await ping_collector(gm.click_button(roll, "Veto"))) is is_veto_pinged


async def test_notify_none_applies_to_reposted_card(ping_collector, sta_board, gm, player):
    await player.run_command("notify", level="None")
    await send_offer(gm)
    board = await gm.run_command("mission status")
    assert await ping_collector(gm.click_button(board, "Open 1: Ilsa")) == []


async def test_complication_ping_names_complication(ping_collector, sta_board, service, gm, player):
    offer = await send_offer(gm)
    await player.click_button(offer, "Comply")
    advance_clock(service, QUIET_PERIOD_SECONDS + 1)
    submission = submit_button_modal(
        gm, offer, "Name the complication", {"Complication": "Exposed"}
    )
    assert await ping_collector(submission) == [player.id]
    assert "Exposed" in gm.channel.messages[-1].text
