"""A player is pinged when their request is approved or declined."""
import time

import pytest

from bot.service.notifications import QUIET_PERIOD_SECONDS
from tests.cogs.helpers import assert_approval_request
from tools.sample_data import SEFA_SHEET
from tools.scenarios import create_character


async def request_join(gm, player):
    await create_character(player, {**SEFA_SHEET, "Name": "Spare"})
    return await player.run_command("mission join", character="Spare")


async def request_sheet_change(gm, player):
    await player.run_command("roll", stats="duty battle")
    return await player.run_command("drive set", drive="Faith", statement="I doubt")


async def request_recovery(gm, player):
    await gm.run_command("offer", character="Sefa", belief="Duty", choice="Challenge", test="None")
    modal = await player.run_command("drive recover", drive="Duty")
    return await player.submit_modal(modal, {"New statement": "I choose whom I serve"})


async def suggest_dilemma(gm, player):
    return await player.run_command("suggest", belief="Duty", situation="A bribe", choice="Comply")


@pytest.mark.parametrize("is_idle", [True, False], ids=["idle", "active"])
@pytest.mark.parametrize("label", ["Approve", "Decline"])
@pytest.mark.parametrize(
    "create_request", [request_join, request_sheet_change, request_recovery, suggest_dilemma]
)
async def test_request_decision_pings_only_idle_player(
    dune_board, gm, player, service, create_request, label, is_idle
):
    request = await create_request(gm, player)
    assert_approval_request(request, gm)
    if is_idle:
        service.clock = lambda: time.time() + QUIET_PERIOD_SECONDS + 1
    message_count = len(gm.channel.messages)
    await gm.click_button(request, label)
    new_messages = gm.channel.messages[message_count:]
    expected_mentions = [{player.id}] if is_idle else []
    assert [message.notified_mentions for message in new_messages] == expected_mentions
