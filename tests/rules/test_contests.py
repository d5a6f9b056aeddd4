"""Opposed tasks. Every roll has a target number of 14, so 1 scores two successes and 5 one."""
import pytest

from bot.rules import rolls, scoring
from bot.rules.adjustments import Adjustment
from tests.rules.helpers import (
    GM_ID,
    THREAD,
    adjust_roll,
    expect_rule_error,
    get_pools,
    get_score_summary,
)


@pytest.fixture
def defence(mission, raider, ilsa, tovan):
    """An NPC's roll with two successes, in a mission whose pools are empty."""
    mission.threat = 0
    return raider.roll_dice("10+4", 5, 5)


@pytest.mark.parametrize(
    "faces, is_passed, expected_pools",
    [((1, 1), True, (2, 0)), ((5, 5), True, (0, 0)), ((5, 19), False, (0, 1))],
)
def test_contest_winner_gains_difference_and_attack_wins_tie(
    mission, ilsa, defence, faces, is_passed, expected_pools
):
    attack = ilsa.roll_dice("10+4", *faces, defence=defence)
    assert (attack.difficulty, get_pools(mission)) == (2, expected_pools)
    assert scoring.has_succeeded(attack) is is_passed
    assert scoring.has_succeeded(defence) is not is_passed


def test_dune_defensive_asset_adds_to_difficulty(dune_mission, sefa, orrin):
    defence = sefa.roll_dice("duty battle", 1, 5)
    assert dune_mission.momentum == 0
    attack = orrin.roll_dice("duty battle", 5, 5, defence=defence, difficulty=1)
    assert (attack.difficulty, get_score_summary(attack)) == (4, (2, False, 0, 0))
    assert (defence.momentum_banked, dune_mission.momentum) == (2, 2)


def test_attack_reroll_rescores_contest(mission, ilsa, defence):
    attack = ilsa.roll_dice("10+4", 5, 19, defence=defence)
    ilsa.reroll_dice(attack, {1: 1}, talent="Bold")
    assert get_pools(mission) == (1, 0)


def test_defence_assist_rescores_contest(mission, ilsa, tovan, defence):
    attack = ilsa.roll_dice("10+4", 1, 5, defence=defence)
    tovan.assist_roll(defence, "10+4", 1)
    assert (attack.difficulty, get_pools(mission)) == (4, (0, 1))


def test_attack_veto_makes_defence_opposable_again(mission, ilsa, defence):
    rolls.veto_roll(GM_ID, ilsa.roll_dice("10+4", 19, 19, defence=defence))
    assert get_pools(mission) == (0, 0) and scoring.can_oppose(defence)


@pytest.mark.parametrize("faces", [(1, 1), (19, 19)])
def test_defence_veto_removes_difficulty_and_earnings(mission, ilsa, defence, faces):
    attack = ilsa.roll_dice("10+4", *faces, defence=defence)
    rolls.veto_roll(GM_ID, defence)
    assert (attack.difficulty, get_pools(mission)) == (None, (0, 0))


def test_attack_difficulty_override_persists_as_modifier(ilsa, raider, defence):
    attack = ilsa.roll_dice("10+4", 5, 5, defence=defence)
    rolls.set_difficulty(GM_ID, attack, 1)
    raider.reroll_dice(defence, {0: 1}, talent="Bold")
    assert attack.difficulty == 2
    with expect_rule_error("A defence has no Difficulty"):
        rolls.set_difficulty(GM_ID, defence, 1)


def test_success_at_cost_removes_defender_earnings(mission, ilsa, defence):
    adjust_roll(ilsa.roll_dice("10+4", 19, 19, defence=defence), Adjustment.SUCCEED_AT_COST)
    assert get_pools(mission) == (0, 0)


def test_contest_rejects_invalid_defence(ilsa, tovan, raider, defence):
    with expect_rule_error("Somebody else can oppose"):
        raider.roll_dice("10+4", defence=defence)
    with expect_rule_error("that roll's scene"):
        ilsa.switch_location(THREAD).roll_dice("10+4", defence=defence)
    attack = ilsa.roll_dice("10+4", defence=defence)
    with expect_rule_error("already opposed"):
        tovan.roll_dice("10+4", defence=defence)
    with expect_rule_error("has a Difficulty"):
        tovan.roll_dice("10+4", defence=attack)
