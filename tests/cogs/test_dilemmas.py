"""/offer and /suggest, and the buttons on a dilemma."""
import pytest

from tests.cogs.helpers import submit_button_modal
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    DUTY_STATEMENT,
    ILSA_SHEET,
    OBJECTIVE_DIRECTIVE,
    PROHIBITION_DIRECTIVE,
)
from tools.scenarios import create_character


@pytest.fixture
async def offer(sta_board, gm):
    return await gm.run_command("offer", character="Ilsa", belief="distress", situation="A trap")


async def test_offer_notifies_player_and_shows_belief_and_outcomes(offer, player):
    assert offer.notified_mentions == {player.id} and not offer.is_ephemeral
    assert offer.button_labels == ["Comply", "Challenge", "Refuse", "Withdraw"]
    for expected_text in (
        DISTRESS_CALL_VALUE,
        "A trap",
        "complication",
        "crossed out",
        "no point",
        "●○○ 1/3",
    ):
        assert expected_text in offer.rendered_text


async def test_answer_updates_offer_and_rejects_second_answer(offer, player):
    comply_custom_id = offer.message.custom_ids[0]
    resolution = await player.click_button(offer, "Challenge")
    assert resolution.is_update and resolution.button_labels == ["Veto"]
    assert "●●○ 2/3" in resolution.rendered_text
    error_response = await player.click_custom_id(comply_custom_id, offer)
    assert error_response.is_ephemeral and "already been settled" in error_response.rendered_text


async def test_answer_requires_owner_and_withdraw_requires_gm(offer, gm, player, other_player):
    for member, label in ((gm, "Comply"), (other_player, "Refuse"), (player, "Withdraw")):
        error_response = await member.click_button(offer, label)
        assert error_response.is_ephemeral and error_response.rendered_text.startswith("Only")
    assert "is withdrawn" in (await gm.click_button(offer, "Withdraw")).rendered_text


async def test_complication_modal_renames_trait_after_comply(offer, gm, player):
    resolution = await player.click_button(offer, "Comply")
    response = await submit_button_modal(
        gm, resolution, "Name the complication", {"Complication": "Out of position"}
    )
    assert response.is_update and response.button_labels == ["Veto"]
    sheet_text = (await player.run_command("character show")).rendered_text
    assert "Out of position" in sheet_text and "Unnamed" not in sheet_text


async def test_offer_at_max_determination_warns_of_overflow(sta_board, gm, player):
    await gm.run_command("determination", character="Ilsa", change=2, reason="A gift")
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    assert "would be lost" in offer.rendered_text
    resolution = await player.click_button(offer, "Challenge")
    assert "●●● 3/3" in resolution.rendered_text and "crossed out" in resolution.rendered_text


async def test_objective_offer_omits_comply_and_explains_refuse(sta_board, gm):
    offer = await gm.run_command(
        "offer", character="Ilsa", belief=OBJECTIVE_DIRECTIVE, situation="No time"
    )
    assert offer.button_labels == ["Challenge", "Refuse", "Withdraw"]
    assert "not the orders" in offer.rendered_text


async def test_offer_with_choice_resolves_without_notification(sta_board, gm):
    resolution = await gm.run_command(
        "offer",
        character="Ilsa",
        belief=PROHIBITION_DIRECTIVE,
        situation="They call",
        choice="Challenge",
    )
    assert "Answered aloud" in resolution.rendered_text
    assert "Determination 1 → 2" in resolution.rendered_text
    assert not resolution.notified_mentions


async def test_board_button_reposts_pending_offer_without_notification(offer, player):
    board = await player.run_command("mission status")
    reposted_offer = await player.click_button(board, "Open 1: Ilsa")
    assert not reposted_offer.notified_mentions
    resolution = await player.click_button(reposted_offer, "Comply")
    assert "Determination 1 → 2" in resolution.rendered_text


async def test_offer_picker_paginates_npcs(sta_board, gm):
    for npc_number in range(10, 37):
        await create_character(gm, {**ILSA_SHEET, "Name": f"Extra {npc_number}"}, npc=True)
    picker = await gm.click_button(sta_board, "Offer Determination")
    assert "Extra 36" in (await gm.click_button(picker, "Next page")).button_labels


async def test_refuse_of_dune_offer_on_last_test_vetoes_roll(dune_board, gm, player, dice):
    dice.queue_faces(2, 3)
    await player.run_command("roll", stats="duty battle", difficulty=1)
    picker = await gm.click_button(dune_board, "Offer Determination")
    inputs = {"Drive statement": [DUTY_STATEMENT], "Test at hand": ["Last"]}
    offer = await submit_button_modal(gm, picker, "Sefa", inputs)
    resolution = await player.click_button(offer, "Refuse")
    assert "vetoed" in resolution.rendered_text and "Momentum 1 → 0" in resolution.rendered_text
    assert "another Drive" in (await player.run_command("roll", stats="duty battle")).rendered_text


async def test_comply_without_complication_notifies_gm_in_followup(offer, gm, player):
    prompt = await (await player.click_button(offer, "Comply")).wait_for_followup()
    assert prompt.notified_mentions == {gm.id}
    response = await submit_button_modal(
        gm, prompt, "Name the complication", {"Complication": "Out of position"}
    )
    assert "Out of position" in response.rendered_text
