"""Adjusting a roll's focus and complications, and success at a cost."""
import pytest

from bot.rules import adjustments, rolls
from bot.rules.adjustments import Adjustment
from tests.rules.helpers import (
    GM_ID,
    QUESTION_OPTION,
    adjust_roll,
    expect_rule_error,
    get_faces,
    get_pools,
    get_score_summary,
)


@pytest.fixture
def roll(mission, ilsa):
    """A failure with one success and one complication, in a mission whose pools are empty."""
    mission.threat = 0
    return ilsa.roll_dice("10+4", 4, 20, difficulty=2)


def test_focus_change_rescores_same_dice(mission, ilsa):
    roll = ilsa.roll_dice("10+4", 4, 3, difficulty=1)
    for adjustment, expected_momentum in ((Adjustment.ADD_FOCUS, 3), (Adjustment.REMOVE_FOCUS, 1)):
        adjust_roll(roll, adjustment, user_id=ilsa.user_id)
        assert (get_faces(roll), mission.momentum) == ([4, 3], expected_momentum)


def test_permitted_adjustments_depend_on_user(ilsa, tovan, roll):
    player_adjustments = adjustments.list_permitted_adjustments(ilsa.user_id, roll)
    assert player_adjustments == [Adjustment.ADD_FOCUS, Adjustment.BUY_OFF]
    gm_adjustments = adjustments.list_permitted_adjustments(GM_ID, roll)
    assert set(gm_adjustments) == set(Adjustment) - {Adjustment.REMOVE_FOCUS}
    with expect_rule_error("Only Ilsa's player"):
        adjustments.list_permitted_adjustments(tovan.user_id, roll)


@pytest.mark.parametrize("adjustment", [Adjustment.BUY_OFF, Adjustment.CONVERT_TO_THREAT])
def test_complication_is_exchanged_once_for_two_threat(mission, roll, adjustment):
    adjust_roll(roll, adjustment)
    assert (get_score_summary(roll), mission.threat) == ((1, False, 0, 0), 2)
    with expect_rule_error("no longer applies"):
        adjust_roll(roll, adjustment)
    rolls.veto_roll(GM_ID, roll)
    assert mission.threat == 0


def test_npc_buy_off_spends_threat(mission, raider):
    mission.threat = 3
    roll = raider.roll_dice("10+4", 20, 20)
    adjust_roll(roll, Adjustment.BUY_OFF)
    assert mission.threat == 1
    with expect_rule_error("costs 2 Threat"):
        adjust_roll(roll, Adjustment.BUY_OFF)


def test_reroll_of_bought_off_complication_refunds_threat(mission, ilsa, roll):
    adjust_roll(roll, Adjustment.BUY_OFF)
    ilsa.reroll_dice(roll, {1: 5}, talent="Bold")
    assert (get_score_summary(roll), mission.threat) == ((2, True, 0, 0), 0)


def test_complication_trait_requires_text_and_lasts_until_veto(ilsa, roll):
    with expect_rule_error("What goes wrong"):
        adjust_roll(roll, Adjustment.CONVERT_TO_TRAIT)
    adjust_roll(roll, Adjustment.CONVERT_TO_TRAIT, "Limping")
    assert ilsa.traits == ["Limping"]
    assert Adjustment.BUY_OFF not in adjustments.list_adjustments(roll)
    rolls.veto_roll(GM_ID, roll)
    assert ilsa.traits == []


def test_success_at_cost_adds_complication_and_permits_no_momentum(mission, ilsa, roll):
    adjust_roll(roll, Adjustment.SUCCEED_AT_COST)
    assert (get_score_summary(roll), get_pools(mission)) == ((1, True, 0, 2), (0, 0))
    with expect_rule_error("after a pass"):
        ilsa.spend_momentum(roll, QUESTION_OPTION)
    adjust_roll(roll, Adjustment.BUY_OFF)
    assert Adjustment.BUY_OFF not in adjustments.list_adjustments(roll)
