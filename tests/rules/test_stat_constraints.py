"""Dune: the constraints that a dilemma's answer imposes on the next or last test."""
import pytest

from bot.models import Choice, Effect, TestScope
from bot.rules import dilemmas, missions, recoveries, rolls
from bot.rules.rulesets import DUNE
from tests.rules.helpers import (
    GM_ID,
    close_home_scene,
    create_mission,
    expect_rule_error,
    get_constraints,
)

NEXT, LAST, NONE = TestScope


def test_comply_allows_drive_without_determination(sefa):
    sefa.comply_with_belief("Duty")
    with expect_rule_error("takes no Determination"):
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Knows the steward")
    roll = sefa.roll_dice("duty battle")
    with expect_rule_error("takes no Determination"):
        sefa.reroll_dice(roll, {0: 1}, belief="Duty")
    with expect_rule_error("takes no Determination"):
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Knows the steward")
    assert sefa.roll_dice("duty battle", belief="Duty").dice[0].is_set


def test_comply_blocks_set_die_on_that_drive_only(sefa, orrin):
    sefa.comply_with_belief("Duty")
    with expect_rule_error("takes no Determination"):
        sefa.roll_dice("duty battle", belief="Duty")
    orrin.comply_with_belief("Duty")
    assert orrin.roll_dice("faith battle", belief="Faith").dice[0].is_set


def test_challenge_allows_one_last_use(sefa):
    sefa.challenge_belief("Duty")
    roll = sefa.roll_dice("duty battle")
    assert roll.target_number == 14
    with expect_rule_error("crossed out"):
        sefa.reroll_dice(roll, {0: 1}, belief="Duty")
    with expect_rule_error("Duty is crossed out"):
        sefa.roll_dice("duty battle")


def test_last_use_rejects_determination_after_recovery(sefa):
    sefa.challenge_belief("Duty")
    roll = sefa.roll_dice("duty battle")
    recoveries.recover_stat(GM_ID, sefa.character, "Duty", "I choose my House")
    with expect_rule_error("takes no Determination"):
        sefa.reroll_dice(roll, {0: 1}, belief="Duty")


def test_crossed_out_drive_is_unusable_in_next_mission(dune_mission, sefa):
    sefa.challenge_belief("Duty")
    missions.end_mission(dune_mission)
    sefa.join_mission(create_mission(DUNE))
    with expect_rule_error("Duty is crossed out"):
        sefa.roll_dice("duty battle")


def test_refuse_forbids_drive_for_one_test(sefa, orrin):
    sefa.refuse_offer("Duty")
    with expect_rule_error("must use another Drive"):
        sefa.roll_dice("duty battle")
    with expect_rule_error("must use another Drive"):
        sefa.assist_roll(orrin.roll_dice("duty battle"), "duty move", 5)
    sefa.roll_dice("power battle")
    assert sefa.roll_dice("duty battle").stat == "Duty"


EXPIRING_ACTIONS = {
    "a roll on the Drive": lambda sefa, _: sefa.roll_dice("duty battle"),
    "an assist": lambda sefa, orrin: sefa.assist_roll(orrin.roll_dice("duty move"), "duty move", 5),
    "the end of the scene": lambda sefa, _: close_home_scene(sefa.mission),
}


@pytest.mark.parametrize("case", EXPIRING_ACTIONS)
def test_last_use_expires_after_test_on_drive_or_scene_end(sefa, orrin, case):
    sefa.challenge_belief("Duty")
    EXPIRING_ACTIONS[case](sefa, orrin)
    with expect_rule_error("Duty is crossed out"):
        sefa.roll_dice("duty battle")


@pytest.mark.parametrize("choice", [Choice.COMPLY, Choice.CHALLENGE])
def test_answer_constraint_persists_after_tests_on_other_drives(sefa, orrin, choice):
    sefa.answer_dilemma(sefa.receive_offer("Duty"), choice)
    sefa.roll_dice("faith battle")
    sefa.assist_roll(orrin.roll_dice("duty move"), "faith move", 5)
    with expect_rule_error("takes no Determination|crossed out"):
        sefa.spend_point(Effect.SET_DIE, "Duty")
    assert list(get_constraints(sefa.roll_dice("duty battle"))) == ["Duty"]


def test_refuse_constraint_persists_after_assist(sefa, orrin):
    sefa.refuse_offer("Duty")
    sefa.assist_roll(orrin.roll_dice("duty move"), "faith move", 5)
    with expect_rule_error("must use another Drive"):
        sefa.roll_dice("duty battle", belief="Duty")


def test_pending_offer_blocks_rolls_and_spends_on_drive(sefa, orrin):
    roll = sefa.roll_dice("duty battle")
    sefa.receive_offer("Duty")
    for action in [
        lambda: sefa.roll_dice("duty battle"),
        lambda: sefa.assist_roll(orrin.roll_dice("duty battle"), "duty battle", 5),
        lambda: sefa.reroll_dice(roll, {0: 1}, belief="Duty"),
        lambda: sefa.reroll_dice(roll, {0: 1}, talent="Steady Hands"),
        lambda: sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Knows the steward"),
    ]:
        with expect_rule_error("offer on Duty is open"):
            action()
    assert sefa.roll_dice("faith battle", belief="Faith").stat == "Faith"


def test_suggestion_does_not_block_drive(sefa):
    sefa.suggest_dilemma("Duty")
    assert sefa.roll_dice("duty battle", belief="Duty").stat == "Duty"


@pytest.mark.parametrize("choice", [Choice.COMPLY, Choice.CHALLENGE])
def test_comply_and_challenge_keep_last_roll(dune_mission, sefa, choice):
    roll = sefa.roll_dice("duty battle", 2, 3, difficulty=1)
    sefa.answer_dilemma(sefa.receive_offer("Duty", test_scope=LAST), choice)
    assert not roll.is_vetoed and dune_mission.momentum == 1
    with expect_rule_error("takes no Determination|crossed out"):
        sefa.reroll_dice(roll, {0: 1}, belief="Duty")


def test_last_scope_does_not_constrain_next_roll(sefa):
    sefa.roll_dice("duty battle")
    sefa.comply_with_belief("Duty", test_scope=LAST)
    assert sefa.roll_dice("duty battle", belief="Duty").dice[0].is_set
    sefa.roll_dice("duty battle")
    sefa.challenge_belief("Duty", test_scope=LAST)
    with expect_rule_error("Duty is crossed out"):
        sefa.roll_dice("duty battle")


def test_refuse_vetoes_last_roll_and_constrains_next(dune_mission, sefa):
    roll = sefa.roll_dice("duty battle", 2, 3, difficulty=1)
    sefa.refuse_offer("Duty", test_scope=LAST)
    assert roll.is_vetoed and dune_mission.momentum == 0
    with expect_rule_error("must use another Drive"):
        sefa.roll_dice("duty battle")


INVALID_LAST_SETUPS = {
    "no roll": lambda sefa: None,
    "another Drive": lambda sefa: (sefa.roll_dice("duty move"), sefa.roll_dice("faith move")),
    "a set die": lambda sefa: sefa.roll_dice("duty move", belief="Duty"),
    "a Declaration": lambda sefa: (
        sefa.roll_dice("duty move"),
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Tall"),
    ),
    "an earlier scene": lambda sefa: (
        sefa.roll_dice("duty move"),
        close_home_scene(sefa.mission),
    ),
}


@pytest.mark.parametrize("case", INVALID_LAST_SETUPS)
def test_last_scope_requires_roll_on_drive_without_spends(sefa, case):
    INVALID_LAST_SETUPS[case](sefa)
    with expect_rule_error("For Last"):
        sefa.receive_offer("Duty", test_scope=LAST)


@pytest.mark.parametrize("later_action", ["a spend", "a newer roll"])
def test_last_scope_is_revalidated_on_approval(sefa, later_action):
    roll = sefa.roll_dice("duty battle")
    suggestion = sefa.suggest_dilemma("Duty", test_scope=LAST, choice=Choice.COMPLY)
    sefa.reroll_dice(roll, {0: 1}, belief="Duty") if later_action == "a spend" else sefa.roll_dice(
        "duty move"
    )
    with expect_rule_error("For Last"):
        dilemmas.approve_dilemma(GM_ID, suggestion)


def test_last_scope_applies_to_next_roll_after_veto(sefa):
    roll = sefa.roll_dice("duty battle")
    offer = sefa.receive_offer("Duty", test_scope=LAST)
    rolls.veto_roll(GM_ID, roll)
    sefa.answer_dilemma(offer, Choice.CHALLENGE)
    assert sefa.roll_dice("duty battle").stat == "Duty"


def test_none_scope_adds_no_constraint(sefa):
    sefa.refuse_offer("Duty", test_scope=NONE)
    sefa.comply_with_belief("Duty", test_scope=NONE)
    assert sefa.roll_dice("duty battle", belief="Duty").dice[0].is_set
    sefa.challenge_belief("Duty", test_scope=NONE)
    with expect_rule_error("Duty is crossed out"):
        sefa.roll_dice("duty battle")


@pytest.mark.parametrize("test_scope", [NEXT, LAST])
def test_offer_scope_becomes_none_at_scene_end(dune_mission, sefa, test_scope):
    roll = sefa.roll_dice("duty battle")
    offer = sefa.receive_offer("Duty", test_scope=test_scope)
    close_home_scene(dune_mission)
    sefa.answer_dilemma(offer, Choice.REFUSE)
    assert offer.test_scope is NONE and not roll.is_vetoed
    assert sefa.roll_dice("duty battle").stat == "Duty"


def test_veto_restores_constraints(sefa):
    sefa.challenge_belief("Duty")
    sefa.refuse_offer("Faith")
    rolls.veto_roll(GM_ID, sefa.roll_dice("duty battle"))
    with expect_rule_error("must use another Drive"):
        sefa.roll_dice("faith battle")
    assert sefa.roll_dice("duty battle").stat == "Duty"
