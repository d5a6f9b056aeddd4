"""/roll and /odds, and the buttons on a roll."""
import re

import pytest

from tests.cogs.helpers import submit_button_modal
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, SEFA_SHEET
from tools.scenarios import create_character

TALENT_REROLL_INPUTS = {"Dice": ["Die 2"], "Talent": "Bold"}


@pytest.fixture
async def roll(sta_board, player, dice):
    dice.queue_faces(4, 19)
    return await player.run_command("roll", stats="Daring + Security", difficulty=1, focus=True)


async def test_roll_shows_each_die_and_adds_momentum(roll):
    assert "**4** · 2 successes" in roll.text and "**19** · miss" in roll.text
    assert "Momentum 0 → 1" in roll.message.content
    expected_labels = ["Re-roll", "Assist", "Spend Momentum", "Adjust", "Difficulty", "Veto"]
    assert roll.button_labels == expected_labels


async def test_numeric_roll_requires_no_character_or_mission(player, dice):
    dice.queue_faces(4, 15)
    roll = await player.run_command("roll", stats="4+10", difficulty=2, focus=True)
    assert "Target 14 · focus up to 4" in roll.rendered_text
    assert "2 successes, pass" in roll.rendered_text
    assert not roll.is_ephemeral


async def test_named_stats_without_character_suggest_join_or_numbers(sta_board, admin):
    error_text = (await admin.run_command("roll", stats="daring security")).rendered_text
    assert "/mission join" in error_text and "10+4" in error_text


async def test_talent_reroll_costs_no_determination_and_shows_talent(roll, player, dice):
    dice.queue_faces(2)
    reroll = await submit_button_modal(player, roll, "Re-roll", TALENT_REROLL_INPUTS)
    assert "Free re-roll from Bold" in reroll.rendered_text
    assert "Momentum 1 → 3" in reroll.rendered_text
    assert "Determination" not in reroll.message.content


async def test_reroll_veto_restores_dice_and_determination(roll, gm, player, dice):
    dice.queue_faces(2)
    inputs = {"Dice": ["Die 2"], "Value": [DISTRESS_CALL_VALUE]}
    await submit_button_modal(player, roll, "Re-roll", inputs)
    veto_text = (await gm.click_button(roll, "Veto re-roll")).rendered_text
    assert "(4, 19)" in veto_text
    assert "Determination 0 → 1" in veto_text and "Momentum 3 → 1" in veto_text


async def test_assist_accepts_character_and_numeric_stats(roll, gm, other_player, dice):
    dice.queue_faces(12, 20)
    await submit_button_modal(other_player, roll, "Assist", {"Stats": "control conn"})
    response = await submit_button_modal(gm, roll, "Assist", {"Stats": "9+2", "Name": "The ship"})
    roll_text = response.rendered_text
    assert "Tovan, target 12" in roll_text and "The ship, target 11" in roll_text
    assert "3 successes" in roll_text and "1 complication" in roll_text


async def test_difficulty_change_adjusts_momentum_by_difference(roll, gm, player):
    assert (await player.click_button(roll, "Difficulty")).is_ephemeral
    for difficulty, expected_change in (("0", "Momentum 1 → 2"), ("3", "Momentum 2 → 0")):
        response = await submit_button_modal(gm, roll, "Difficulty", {"Difficulty": difficulty})
        assert response.is_update and expected_change in response.rendered_text


async def test_veto_reverts_roll_only_before_scene_end(roll, gm, other_player):
    other_roll = await other_player.run_command("roll", stats="control conn")
    assert "Momentum 1 → 0" in (await gm.click_button(roll, "Veto")).rendered_text
    await gm.run_command("scene end")
    assert "scene has ended" in (await gm.click_button(other_roll, "Veto")).rendered_text


async def test_gm_roll_for_player_mentions_gm_without_notification(sta_board, gm):
    roll = await gm.run_command("roll", stats="daring conn", character="Ilsa")
    assert "Rolled by the GM, @gm" in roll.rendered_text and not roll.notified_mentions


async def test_npc_roll_is_public_spends_threat_and_hides_sheet(sta_board, gm, player, dice):
    assert (await create_character(gm, {**ILSA_SHEET, "Name": "Vorn"}, npc=True)).is_ephemeral
    dice.queue_faces(19, 19)
    roll = await gm.run_command(
        "roll", stats="daring conn", character="Vorn", difficulty=2, buy=1, determination="rule"
    )
    assert not roll.is_ephemeral and "Threat 4 → 0" in roll.rendered_text
    error_response = await player.run_command("character show", character="Vorn")
    assert "No character matches" in error_response.rendered_text
    assert "Vorn" not in (await player.run_command("mission status")).rendered_text


async def test_odds_are_ephemeral_and_cover_each_dice_count(player):
    odds = await player.run_command("odds", stats="10+4", difficulty=3, focus=True)
    percentages = re.findall(r"(\d+\.\d)%", odds.message.embeds[0]["description"])
    assert odds.is_ephemeral and len(percentages) == 12
    assert percentages[:6] == ["24.0", "70.0", "47.8", "55.9", "91.0", "86.3"]


async def test_reroll_button_rejects_player_without_determination_or_free_reroll(roll, player):
    await submit_button_modal(player, roll, "Re-roll", TALENT_REROLL_INPUTS)
    await player.run_command("spend", benefit="Talent", detail="Bold")
    assert "has no Determination" in (await player.click_button(roll, "Re-roll")).rendered_text


async def test_odds_recommend_spend_only_for_drive_with_statement(dune_board, player):
    expected_advice_by_drive = {"justice": "takes no Determination", "duty": "the most of a point"}
    for drive, expected_advice in expected_advice_by_drive.items():
        odds = await player.run_command("odds", stats=f"{drive} battle", difficulty=2)
        assert expected_advice in odds.message.content


async def test_numeric_roll_outside_mission_uses_ruleset_of_own_character(player):
    await create_character(player, SEFA_SHEET, game="Dune")
    roll = await player.run_command("roll", stats="5+7", focus=True)
    assert "Target 12 · focus up to 7" in roll.rendered_text


async def test_npc_roll_accepts_named_stats_with_ratings(dune_board, gm):
    roll = await gm.run_command("roll", stats="Duty 6 + Battle 4", npc="Guard", focus=True)
    assert "Target 10 · focus up to 4" in roll.rendered_text


async def test_further_assistant_adds_threat_when_chosen(roll, gm, other_player, dice):
    dice.queue_faces(19, 19, 19)
    await submit_button_modal(gm, roll, "Assist", {"Stats": "9+2", "Helper": ["The ship"]})
    await submit_button_modal(other_player, roll, "Assist", {"Stats": "control conn"})
    assert "Momentum 1/6 · Threat 4" in roll.rendered_text
    inputs = {"Stats": "9+2", "Name": "Ensign", "Payment": ["Threat"]}
    assert "Threat 4 → 5" in (await submit_button_modal(gm, roll, "Assist", inputs)).rendered_text


async def test_roll_with_most_buttons_has_two_rows(sta_board, player):
    roll = await player.run_command("roll", stats="daring sec", difficulty=0)
    inputs = {"Dice": ["Die 2"], "Value": [DISTRESS_CALL_VALUE]}
    await submit_button_modal(player, roll, "Re-roll", inputs)
    assert (len(roll.button_labels), len(roll.message.action_rows)) == (7, 2)


async def test_odds_omit_spends_that_character_cannot_buy(sta_board, player):
    await player.run_command("spend", benefit="Talent", detail="Bold")
    odds = await player.run_command("odds", stats="daring sec", difficulty=2)
    assert "Ilsa has no Determination" in odds.rendered_text
    assert not re.search("set a die|re-roll", odds.rendered_text, re.IGNORECASE)
