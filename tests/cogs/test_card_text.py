"""The cards of spends and dilemmas describe their actual state."""
import pytest

from tests.cogs.helpers import assert_error, assert_public, submit_button_modal
from tools.sample_data import SEFA_SHEET
from tools.scenarios import create_character


async def test_unused_set_die_reports_scene_end_and_has_no_buttons(sta_board, gm, player, bot):
    spend = await player.run_command("spend", benefit="Perfect Opportunity", belief="distress")
    await gm.run_command("scene end")
    await bot.dispatcher.cards.drain_updates()
    assert "The scene ended before a roll used it" in spend.rendered_text
    assert "elsewhere" not in spend.rendered_text and spend.button_labels == []
    assert_public(await gm.run_command("undo"))
    await bot.dispatcher.cards.drain_updates()
    assert spend.button_labels == ["Rolled elsewhere", "Veto"]


async def test_roll_with_awaiting_set_die_rejects_determination_option(sta_board, player):
    await player.run_command("spend", benefit="Perfect Opportunity", belief="distress")
    response = await player.run_command("roll", stats="daring conn", determination="distress")
    assert_error(response, "without determination")


@pytest.mark.parametrize("choice", [None, "Comply", "Challenge", "Refuse"])
async def test_dilemma_after_unrelated_action_names_next_test(dune_board, gm, player, choice):
    await player.run_command("roll", stats="duty battle")
    await player.run_command("momentum", change=1)
    offer = await gm.run_command("offer", character="Sefa", belief="Duty", choice=choice)
    assert "the next one on Duty, not a roll already made" in offer.rendered_text


async def test_challenge_on_last_test_describes_only_existing_roll(dune_board, gm, player):
    await player.run_command("roll", stats="duty battle")
    offer = await gm.run_command("offer", character="Sefa", belief="Duty")
    await player.click_button(offer, "Challenge")
    assert "The roll stands, as the last use of Duty" in offer.rendered_text
    assert "goes ahead" not in offer.rendered_text


async def test_npc_dilemma_omits_quotation(dune_board, gm):
    await create_character(gm, {**SEFA_SHEET, "Name": "Baron"}, npc=True)
    offer = assert_public(await gm.run_command("offer", character="Baron", belief="Duty"))
    assert "a private Duty statement" in offer.rendered_text and "“" not in offer.rendered_text
    await gm.click_button(offer, "Challenge")
    assert "Baron challenges" in offer.rendered_text and "“" not in offer.rendered_text


@pytest.mark.parametrize("is_private", [True, False])
async def test_declaration_mentions_public_sheet_only_in_private_thread(
    dune_board, guild, player, is_private
):
    thread = guild.default_channel.add_thread(is_private=is_private)
    await guild.flush_events()
    spend = await player.copy_to_channel(thread).run_command(
        "spend", benefit="Declaration", belief="Duty", detail="Spy"
    )
    assert ("everyone in the server" in assert_public(spend).rendered_text) is is_private


@pytest.mark.parametrize("is_named", [False, True])
async def test_complication_prompt_never_becomes_dilemma(sta_board, gm, player, bot, is_named):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    prompt = await (await player.click_button(offer, "Comply")).wait_for_followup()
    if is_named:
        await submit_button_modal(gm, prompt, "Name the complication", {"Comp": "Singed"})
        await bot.dispatcher.cards.drain_updates()
        assert "Singed" in prompt.rendered_text and "Singed" in offer.rendered_text
        await gm.run_command("undo")
    await gm.run_command("undo")
    await bot.dispatcher.cards.drain_updates()
    assert "Comply" in offer.button_labels
    assert (prompt.text, prompt.button_labels) == ("Ilsa no longer needs a complication.", [])
