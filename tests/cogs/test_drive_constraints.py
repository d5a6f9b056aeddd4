"""Dune: how long an answer or a spend constrains the character's rolls."""
import pytest

from tests.cogs.helpers import assert_error, assert_public, get_response_text, submit_button_modal


async def answer_duty_offer(gm, choice):
    return await gm.run_command("offer", character="Sefa", belief="Duty", choice=choice)


async def roll_duty(player, determination=None):
    return await player.run_command("roll", stats="duty battle", determination=determination)


async def test_refuse_forbids_drive_until_character_leads_other_roll(
    dune_board, gm, player, other_player
):
    await answer_duty_offer(gm, "Refuse")
    roll = await other_player.run_command("roll", stats="power move")
    assert_public(await submit_button_modal(player, roll, "Assist", {"Stats": "faith move"}))
    assert_error(await roll_duty(player, "Duty"), "another Drive")
    await player.run_command("roll", stats="faith move")
    assert_public(await roll_duty(player, "Duty"))


@pytest.mark.parametrize("choice", ["Comply", "Challenge"])
async def test_answer_constraint_persists_until_roll_on_its_drive(dune_board, gm, player, choice):
    await answer_duty_offer(gm, choice)
    assert_public(await player.run_command("roll", stats="faith move"))
    assert (await roll_duty(player, "Duty")).is_ephemeral
    assert_public(await roll_duty(player))
    if choice == "Comply":
        assert_public(await roll_duty(player, "Duty"))
    else:
        assert_error(await roll_duty(player), "crossed out")


async def test_constraint_ends_with_scene_or_abandoned_action(dune_board, gm, player):
    await answer_duty_offer(gm, "Refuse")
    await gm.run_command("scene end")
    assert_public(await roll_duty(player))
    await player.run_command("roll", stats="faith move")
    answer = await answer_duty_offer(gm, "Refuse")
    assert_error(await player.click_button(answer, "Action abandoned"), "Only")
    assert_public(await gm.click_button(answer, "Action abandoned"))
    assert_public(await roll_duty(player))
    await player.run_command("roll", stats="faith move")
    await gm.click_button(await answer_duty_offer(gm, "Challenge"), "Action abandoned")
    assert_error(await roll_duty(player), "crossed out")


async def test_offer_defaults_to_last_test_only_directly_after_roll(
    dune_board, gm, player, other_player
):
    await roll_duty(player)
    offer = await gm.run_command("offer", character="Sefa", belief="Duty")
    assert "the roll just made" in offer.rendered_text
    await player.click_button(offer, "Challenge")
    assert_error(await roll_duty(player), "crossed out")
    await player.run_command("roll", stats="faith move")
    await other_player.run_command("roll", stats="power move")
    offer_text = await get_response_text(gm, "offer", character="Sefa", belief="Faith")
    assert "the next one on Faith" in offer_text


async def test_declaration_without_roll_does_not_block_later_spend_or_roll(dune_board, gm, player):
    await gm.run_command("determination", character="Sefa", change=1, reason="A gift")
    for drive, trait in (("Faith", "Guest"), ("Truth", "Heir")):
        spend = await player.run_command("spend", benefit="Declaration", belief=drive, detail=trait)
        assert_public(spend)
    assert_error(await roll_duty(player), "Rolled elsewhere")
    await player.click_button(spend, "Rolled elsewhere")
    assert_public(await roll_duty(player))
