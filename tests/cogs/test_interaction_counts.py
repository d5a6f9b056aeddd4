"""The number of interactions that each common workflow requires."""
from contextlib import contextmanager

from tests.cogs.helpers import submit_button_modal
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    DUTY_STATEMENT,
    ILSA_SHEET,
    OBJECTIVE_DIRECTIVE,
    PROMISE_VALUE,
)


def count_interaction_responses(discord):
    return sum(request.path.endswith("/callback") for request in discord.requests)


@contextmanager
def assert_interaction_count(discord, expected_count):
    initial_count = count_interaction_responses(discord)
    yield
    assert count_interaction_responses(discord) - initial_count == expected_count


async def test_mission_start_with_directives_requires_one_interaction(discord, gm):
    with assert_interaction_count(discord, 1):
        board = await gm.run_command("mission start", title="Relay", objective=OBJECTIVE_DIRECTIVE)
    assert f"Objective: {OBJECTIVE_DIRECTIVE}" in board.rendered_text
    assert board.button_labels == ["Join", "Offer Determination"]


async def test_join_with_new_character_requires_two_interactions(discord, gm, player):
    board = await gm.run_command("mission start", title="Relay")
    inputs = {"Name": "Ilsa", "Values": ILSA_SHEET["Values"]}
    with assert_interaction_count(discord, 2):
        modal = await player.click_button(board, "Join")
        response = await player.submit_modal(modal, inputs)
    assert "Ilsa joins the crew" in response.rendered_text
    assert DISTRESS_CALL_VALUE in response.rendered_text
    assert "●○○ 1/3" in response.rendered_text


async def test_offer_resolution_requires_two_interactions(discord, sta_board, gm, player):
    with assert_interaction_count(discord, 2):
        offer = await gm.run_command("offer", character="Ilsa", belief="distress")
        resolution = await player.click_button(offer, "Comply")
    assert "Determination 1 → 2" in resolution.rendered_text


async def test_suggestion_with_choice_requires_two_interactions(discord, sta_board, gm, player):
    with assert_interaction_count(discord, 2):
        suggestion = await player.run_command(
            "suggest", belief="rule", situation="They beg", choice="Challenge"
        )
        resolution = await gm.click_button(suggestion, "Approve")
    assert f"challenges the Value “{PROMISE_VALUE}”" in resolution.rendered_text
    assert "Determination 1 → 2" in resolution.rendered_text


async def test_offer_from_board_requires_four_interactions(discord, sta_board, gm, player):
    inputs = {"Value": [DISTRESS_CALL_VALUE], "Situation": "The beacon is a trap"}
    with assert_interaction_count(discord, 4):
        picker = await gm.click_button(sta_board, "Offer Determination")
        modal = await gm.click_button(picker, "Ilsa")
        offer = await gm.submit_modal(modal, inputs)
        resolution = await player.click_button(offer, "Challenge")
    assert offer.notified_mentions == {player.id} and not offer.is_ephemeral
    assert "The beacon is a trap" in resolution.rendered_text
    assert "Determination 1 → 2" in resolution.rendered_text


async def test_roll_with_bought_dice_and_determination_requires_one_interaction(
    discord, sta_board, player, dice
):
    dice.queue_faces(3, 16, 20)
    with assert_interaction_count(discord, 1):
        roll = await player.run_command(
            "roll", stats="daring sec", difficulty=2, buy=2, pay="Threat", determination="distress"
        )
    roll_text = roll.rendered_text
    assert "(1, 3, 16, 20): 3 successes, pass at Difficulty 2, 1 Momentum, 1 comp" in roll_text
    assert "Determination 1 → 0" in roll_text and "Threat 4 → 7" in roll_text


async def test_reroll_requires_two_interactions(discord, sta_board, player, dice):
    dice.queue_faces(4, 19, 7)
    roll = await player.run_command("roll", stats="Daring + Security", difficulty=2)
    inputs = {"Dice": ["Die 2"], "Value": [DISTRESS_CALL_VALUE]}
    with assert_interaction_count(discord, 2):
        modal = await player.click_button(roll, "Re-roll")
        reroll = await player.submit_modal(modal, inputs)
    assert reroll.is_update and "~~19~~ → **7**" in reroll.rendered_text
    assert "2 successes, pass" in reroll.rendered_text


async def test_undo_requires_one_interaction(discord, sta_board, gm):
    await gm.run_command("determination", character="Ilsa", change=2, reason="Oops")
    with assert_interaction_count(discord, 1):
        response = await gm.run_command("undo")
    assert "Undone: Ilsa gains 2 Determination" in response.rendered_text
    assert "Determination 3 → 1" in response.rendered_text


async def test_called_roll_requires_one_interaction_or_two_with_options(
    discord, dune_board, gm, player, other_player
):
    call = await gm.run_command("task", stats="battle", difficulty=1, character="Orrin")
    with assert_interaction_count(discord, 1):
        roll = await other_player.click_button(call, "Power")
    assert "Orrin rolls Power + Battle" in roll.rendered_text
    call = await gm.run_command("task", stats="duty move", difficulty=1, character="Sefa")
    inputs = {"Extra dice": ["1 die"], "Payment": ["Threat"], "Drive statement": [DUTY_STATEMENT]}
    with assert_interaction_count(discord, 2):
        roll = await submit_button_modal(player, call, "Roll with…", inputs)
    assert "Determination 1 → 0" in roll.rendered_text and "Threat 4 → 5" in roll.rendered_text


async def test_opposition_and_momentum_spend_require_two_interactions_each(
    discord, sta_board, gm, player, dice
):
    dice.queue_faces(5, 19, 1, 5)
    defence = await gm.run_command("roll", stats="9+2", npc="Guard")
    with assert_interaction_count(discord, 2):
        attack = await submit_button_modal(player, defence, "Oppose", {"Stats": "daring sec"})
    assert "Ilsa wins against Guard, and gains 2 Momentum" in attack.rendered_text
    with assert_interaction_count(discord, 2):
        spend = await submit_button_modal(player, attack, "Spend Momentum", {"Spend": ["question"]})
    assert "Momentum 2 → 1" in spend.rendered_text
