"""/task, and the buttons on a called roll."""
from bot.service.notifications import QUIET_PERIOD_SECONDS
from tests.cogs.helpers import assert_error, assert_public, get_response_text, submit_button_modal
from tests.cogs.play_by_post import advance_clock, wait_until_idle
from tools.sample_data import DUTY_STATEMENT, FAITH_STATEMENT


async def test_call_pings_player_and_roll_pings_gm(
    bot, service, sta_board, gm, player, other_player, dice
):
    call = await gm.run_command("task", stats="daring sec", difficulty=2, character="Ilsa")
    assert call.notified_mentions == {player.id} and "target 15, 58.8%" in call.rendered_text
    assert call.button_labels == ["Roll", "Roll with…", "Offer Determination", "Withdraw"]
    roll_custom_id = call.message.custom_ids[0]
    assert_error(await other_player.click_button(call, "Roll"), "Only Ilsa's player")
    advance_clock(service, QUIET_PERIOD_SECONDS + 1)
    dice.queue_faces(1, 5)
    roll = await player.click_button(call, "Roll")
    assert roll.notified_mentions == {gm.id} and "Momentum 0 → 1" in roll.rendered_text
    await wait_until_idle(bot)
    assert call.button_labels == []
    assert_error(await player.click_custom_id(roll_custom_id), "shows what is open")


async def test_open_call_is_rolled_from_pending_list(bot, sta_board, gm, player, other_player):
    call = await gm.run_command("task", stats="daring conn", description="Dock")
    assert call.notified_mentions == {player.id, other_player.id}
    assert (await gm.run_command("pending")).button_labels == ["Remind", "Withdraw"]
    pending_list = await other_player.run_command("pending")
    assert "Dock" in pending_list.rendered_text
    response = await other_player.click_button(pending_list, "Roll")
    assert "Tovan rolls Daring + Conn" in response.rendered_text
    await wait_until_idle(bot)
    assert "Tovan has made the called roll" in call.rendered_text
    assert_error(await player.run_command("pending"), "Nothing waits for you")


async def test_dune_offer_on_skill_call_constrains_drive_choice(dune_board, gm, player):
    call = await gm.run_command("task", stats="battle", difficulty=1, character="Sefa")
    assert DUTY_STATEMENT in call.rendered_text and FAITH_STATEMENT in call.rendered_text
    assert len(call.message.action_rows) == 2
    inputs = {"Drive statement": [DUTY_STATEMENT], "Situation": "A duel"}
    offer = await submit_button_modal(gm, call, "Offer Determination", inputs)
    assert_error(await player.click_button(call, "Faith"), "Answer it first")
    await player.click_button(offer, "Refuse")
    modal = await player.click_button(call, "Roll")
    drive_options = "\n".join(modal.modal.fields["Drive"].option_labels)
    assert FAITH_STATEMENT in drive_options and DUTY_STATEMENT not in drive_options
    roll = await player.submit_modal(modal, {"Drive": ["Faith"]})
    assert "Sefa rolls Faith + Battle" in assert_public(roll).rendered_text


async def test_withdrawal_requires_gm_and_is_undoable(sta_board, gm, player):
    call = await gm.run_command("task", stats="daring conn", character="Ilsa")
    assert_error(await player.click_button(call, "Withdraw"), "GM")
    withdrawal = await gm.click_button(call, "Withdraw")
    assert "is withdrawn" in withdrawal.rendered_text and not withdrawal.button_labels
    await gm.run_command("undo")
    assert "Waiting for you: 1" in await get_response_text(player, "pending")
