"""Offer Determination on a post, and Show sheet on a user."""
import pytest

from bot.rules import limits
from tests.cogs.helpers import assert_error, assert_public
from tests.cogs.play_by_post import format_link
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET
from tools.scenarios import create_character

OFFER_COMMAND = "Offer Determination"
BELIEF_INPUTS = {"Value": [DISTRESS_CALL_VALUE]}


def get_situation(response):
    return response.modal.fields["Situation"].convert_input()


async def test_offer_quotes_post_and_links_card_to_it(sta_board, gm, player):
    thread = gm.channel.add_thread()
    post = await player.copy_to_channel(thread).send_message(f"I ignore <@{gm.id}>.")
    modal = await gm.run_context_menu(OFFER_COMMAND, post)
    assert (modal.modal.title, get_situation(modal)) == ("A dilemma for Ilsa", "I ignore @gm.")
    offer = await gm.submit_modal(modal, {**BELIEF_INPUTS, "Situation": "She hesitates"})
    assert offer.message.channel is thread and offer.notified_mentions == {player.id}
    assert "She hesitates" in offer.text and "I ignore" not in offer.text
    assert format_link(post) in offer.text
    assert format_link(post) in (await player.click_button(offer, "Challenge")).text


async def test_offer_truncates_long_multiline_post(sta_board, gm, player):
    post = await player.send_message("🖖 A long line.\n" * 130)
    modal = await gm.run_context_menu(OFFER_COMMAND, post)
    assert 0 < len(get_situation(modal)) <= limits.SITUATION.max_length
    assert_public(await gm.submit_modal(modal, BELIEF_INPUTS))


async def test_proxy_post_matches_character_by_name(sta_board, gm, player):
    for proxy_name in ("Tovan", "tovan", "Lt. Tovan | USS Kepler"):
        post = await player.send_message("I wait.", proxy_name)
        modal = await gm.run_context_menu(OFFER_COMMAND, post)
        assert modal.modal.title == "A dilemma for Tovan"
    post = await player.send_message("I wait.", "Tovani")
    assert (await gm.run_context_menu(OFFER_COMMAND, post)).modal is None


@pytest.mark.parametrize("proxy_name", ["Ilsa and Tovan", None])
async def test_unmatched_post_prompts_for_character(sta_board, gm, admin, proxy_name):
    post = await admin.send_message("I wait.", proxy_name)
    picker = await gm.run_context_menu(OFFER_COMMAND, post)
    assert picker.is_ephemeral and picker.button_labels == ["Ilsa", "Tovan"]
    offer = await gm.submit_modal(await gm.click_button(picker, "Ilsa"), BELIEF_INPUTS)
    assert "I wait." in assert_public(offer).text and format_link(post) in offer.text


async def test_reopened_offer_modal_keeps_situation_and_link(sta_board, gm, player):
    post = await player.send_message("I wait.")
    modal = await gm.run_context_menu(OFFER_COMMAND, post)
    earlier_offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    error_response = await gm.submit_modal(modal, BELIEF_INPUTS)
    await gm.click_button(earlier_offer, "Withdraw")
    offer = await gm.submit_modal(await gm.click_button(error_response, "Reopen form"))
    assert "I wait." in offer.text and format_link(post) in offer.text


async def test_offer_requires_gm_and_mission(sta_board, guild, gm, player):
    post = await player.send_message("I wait.")
    assert_error(await player.run_context_menu(OFFER_COMMAND, post), "Only")
    outside_post = await player.copy_to_channel(guild.add_channel()).send_message("I wait.")
    assert_error(await gm.run_context_menu(OFFER_COMMAND, outside_post), "/mission start")


async def test_context_menus_reveal_npc_only_to_gm(sta_board, gm, player):
    await create_character(gm, {**ILSA_SHEET, "Name": "Varek"}, npc=True)
    post = await gm.send_message("I watch.", "Varek")
    assert (await gm.run_context_menu(OFFER_COMMAND, post)).modal.title == "A dilemma for Varek"
    response = await player.run_context_menu(OFFER_COMMAND, post)
    assert response.is_ephemeral and "Varek" not in repr(response)
    assert_error(await player.run_context_menu("Show sheet", gm), "no character")


async def test_show_sheet_prefers_seated_character_and_otherwise_prompts(
    sta_board, guild, player, other_player
):
    await create_character(player, {**ILSA_SHEET, "Name": "Mira"})
    sheet = await other_player.run_context_menu("Show sheet", player)
    assert sheet.is_ephemeral and "Ilsa" in sheet.text and DISTRESS_CALL_VALUE in sheet.text
    outsider = other_player.copy_to_channel(guild.add_channel())
    picker = await outsider.run_context_menu("Show sheet", player)
    assert picker.button_labels == ["Ilsa", "Mira"]
    sheet = await outsider.click_button(picker, "Mira")
    assert sheet.is_ephemeral and "Mira" in sheet.text and DISTRESS_CALL_VALUE in sheet.text
