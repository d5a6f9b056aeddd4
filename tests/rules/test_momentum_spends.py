"""Spending Momentum on a passed roll."""
import pytest

from bot.models import UserText
from bot.rules import momentum_spends, rolls
from bot.rules.momentum_spends import ExtraMomentum, get_extra_momentum
from tests.rules.helpers import (
    GM_ID,
    PROGRESS_OPTION,
    QUESTION_OPTION,
    TRAIT_OPTION,
    expect_rule_error,
    get_pools,
)


@pytest.fixture
def roll(mission, ilsa):
    """A pass that leaves the pool full, with an overflow of 2 and a bonus of 1."""
    mission.momentum = 6
    return ilsa.roll_dice("10+4", 1, 1, difficulty=2, bonus_momentum=1)


def list_option_names(roll):
    return [option.name for option in momentum_spends.list_options(roll)]


def test_spend_takes_bonus_then_overflow_then_pool(mission, ilsa, roll):
    results = []
    for _ in range(4):
        ilsa.spend_momentum(roll, QUESTION_OPTION)
        results.append((*get_extra_momentum(roll), mission.momentum))
    assert results == [(0, 2, 6), (0, 1, 6), (0, 0, 6), (0, 0, 5)]


def test_manual_spend_of_overflow_leaves_pool_full(mission, ilsa):
    mission.momentum = 6
    roll = ilsa.roll_dice("10+4", 1, 1, difficulty=2)
    paid_amounts = [
        momentum_spends.spend_extra_momentum(ilsa.user_id, mission, roll, 2, UserText(""))
        for _ in range(2)
    ]
    assert (paid_amounts, mission.momentum) == ([2, 0], 6)


@pytest.mark.parametrize("faces, expected_bonus", [((5, 19), 2), ((19, 19), 0)])
def test_bonus_requires_pass_and_never_enters_pool(mission, ilsa, faces, expected_bonus):
    roll = ilsa.roll_dice("10+4", *faces, difficulty=1, bonus_momentum=2)
    assert (get_extra_momentum(roll), mission.momentum) == (ExtraMomentum(expected_bonus), 0)


def test_veto_refunds_only_pool_part_of_spend(mission, ilsa, roll):
    ilsa.spend_momentum(roll, QUESTION_OPTION, 5)
    assert mission.momentum == 4
    rolls.veto_roll(GM_ID, roll)
    assert (mission.momentum, mission.momentum_carry) == (6, 0)


def test_spent_overflow_is_deducted_from_pool_if_roll_later_earns_less(mission, ilsa, roll):
    ilsa.spend_momentum(roll, QUESTION_OPTION, 3)
    rolls.set_difficulty(GM_ID, roll, 4)
    assert mission.momentum == 4


def test_npc_spend_takes_threat(mission, raider):
    mission.threat = 0
    roll = raider.roll_dice("10+4", 1, 1, difficulty=1)
    raider.spend_momentum(roll, QUESTION_OPTION, 2)
    assert get_pools(mission) == (0, 1)


def test_spend_rejects_excess_cost_and_repetition(ilsa, roll):
    with expect_rule_error("Spend less"):
        ilsa.spend_momentum(roll, QUESTION_OPTION, 10)
    with expect_rule_error("2 times at most"):
        ilsa.spend_momentum(roll, "+1 severity", 3)
    ilsa.spend_momentum(roll, "Disarm")
    with expect_rule_error("not open to this roll"):
        ilsa.spend_momentum(roll, "Disarm")


def test_spend_requires_own_latest_pass(ilsa, tovan, roll):
    with expect_rule_error("Only Ilsa's player"):
        tovan.spend_momentum(roll, QUESTION_OPTION)
    with expect_rule_error("after a pass"):
        ilsa.spend_momentum(ilsa.roll_dice("10+4", 19, 19, difficulty=1), QUESTION_OPTION)
    with expect_rule_error("has rolled since"):
        ilsa.spend_momentum(roll, QUESTION_OPTION)


def test_options_include_counterattack_only_for_defender(ilsa, raider, roll):
    assert {"Counterattack", PROGRESS_OPTION}.isdisjoint(list_option_names(roll))
    defence = ilsa.roll_dice("10+4", 5, 5)
    raider.roll_dice("10+4", 19, 19, defence=defence)
    assert ilsa.spend_momentum(defence, "Counterattack").cost == 2


@pytest.mark.parametrize(
    "detail, removed_trait, expected_traits",
    [
        ("Cover", None, {"Smoke (Potency 2)", "Cover"}),
        ("smoke", None, {"Smoke (Potency 3)"}),
        ("", "Smoke (Potency 2)", {"Smoke"}),
        ("Cover", "Smoke (Potency 2)", {"Smoke", "Cover"}),
    ],
)
def test_trait_spend_changes_one_point_of_potency_until_veto(
    ilsa, roll, detail, removed_trait, expected_traits
):
    ilsa.scene.traits = original_traits = (UserText("Smoke (Potency 2)"),)
    ilsa.spend_momentum(roll, TRAIT_OPTION, 1, detail, removed_trait)
    assert set(ilsa.scene.traits) == expected_traits
    rolls.veto_roll(GM_ID, roll)
    assert ilsa.scene.traits == original_traits
