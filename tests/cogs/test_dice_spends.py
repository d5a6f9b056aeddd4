"""/spend of a set die or a re-roll, and its link to a roll."""
from tests.cogs.helpers import assert_error, get_response_text, get_sheet_text


async def spend_on_set_die(player):
    return await player.run_command("spend", benefit="Perfect Opportunity", belief="distress")


async def test_set_die_applies_to_next_roll_only_and_excludes_other_dice_spends(
    sta_board, gm, player, other_player, dice
):
    await gm.run_command("determination", character="Ilsa", change=2, reason="A gift")
    await spend_on_set_die(player)
    assert "(set)" not in await get_response_text(other_player, "roll", stats="daring conn")
    assert_error(await spend_on_set_die(player), "set die")
    assert (
        await player.run_command("roll", stats="daring conn", determination="rule")
    ).is_ephemeral
    dice.queue_faces(19)
    roll = await player.run_command("roll", stats="daring conn")
    assert "(1, 19)" in roll.rendered_text and "(set)" in roll.rendered_text
    assert "Value" not in (await player.click_button(roll, "Re-roll")).modal.fields
    assert "(set)" not in await get_response_text(player, "roll", stats="daring conn")
    assert "2/3" in await get_sheet_text(player)


async def test_dune_set_die_applies_only_to_roll_on_its_drive(dune_board, player):
    await player.run_command("spend", benefit="Automatic 1", belief="Duty")
    other_roll = await player.run_command("roll", stats="faith move")
    assert not other_roll.is_ephemeral and "(set)" not in other_roll.rendered_text
    assert "(set)" in await get_response_text(player, "roll", stats="duty battle")


async def test_set_die_is_cancelled_by_rolled_elsewhere_scene_end_and_veto(
    sta_board, gm, player, other_player
):
    async def assert_no_set_die(expected_determination):
        roll = await player.run_command("roll", stats="daring conn")
        assert not roll.is_ephemeral and "(set)" not in roll.rendered_text
        assert f"{expected_determination}/3" in await get_sheet_text(player)

    await gm.run_command("determination", character="Ilsa", change=2, reason="A gift")
    spend = await spend_on_set_die(player)
    assert_error(await other_player.click_button(spend, "Rolled elsewhere"), "Only")
    assert (await player.click_button(spend, "Rolled elsewhere")).button_labels == ["Veto"]
    await assert_no_set_die(2)
    await spend_on_set_die(player)
    await gm.run_command("scene end")
    await assert_no_set_die(1)
    await gm.click_button(await spend_on_set_die(player), "Veto")
    await assert_no_set_die(1)


async def test_reroll_spend_opens_modal_of_latest_roll(sta_board, player, dice):
    dice.queue_faces(4, 19, 7)
    await player.run_command("roll", stats="daring conn", difficulty=2)
    modal = await player.run_command("spend", benefit="Moment of Inspiration", belief="distress")
    assert modal.modal and "1/3" in await get_sheet_text(player)
    reroll = await player.submit_modal(modal, {"Dice": ["Die 2"]})
    assert not reroll.is_ephemeral
    assert "(4, 7)" in reroll.rendered_text and "Determination 1 → 0" in reroll.rendered_text
