"""Momentum, Threat and corrections, and the effect of rescoring a roll."""
import pytest

from bot.rules import pools, rolls
from tests.rules.helpers import GM_ID, expect_rule_error, get_score_summary
from tools.sample_data import DISTRESS_CALL_VALUE


def test_momentum_is_capped_and_reports_overflow(mission):
    assert [pools.change_momentum(mission, 4) for _ in range(2)] == [0, 2]
    assert mission.momentum == 6


def test_pools_reject_negative_balance(mission, ilsa):
    with expect_rule_error("has 0"):
        pools.change_momentum(mission, -1)
    with expect_rule_error("there is 2"):
        pools.change_threat(mission, -3)
    pools.change_threat(mission, -2)
    assert (mission.momentum, mission.threat) == (0, 0)


@pytest.mark.parametrize("change", [-2, 0, 3])
def test_correction_enforces_determination_range(ilsa, change):
    with expect_rule_error("between 0 and 3"):
        pools.correct_determination(ilsa.participant, change)
    pools.correct_determination(ilsa.participant, 2)
    pools.correct_determination(ilsa.participant, -3)
    assert ilsa.determination == 0


def test_roll_records_banked_momentum(mission, ilsa):
    pools.change_momentum(mission, 5)
    roll = ilsa.roll_dice("10+4", 1, 1, difficulty=1)
    assert (roll.momentum_earned, roll.momentum_banked, mission.momentum) == (3, 1, 6)


def test_rescoring_adjusts_pool_by_difference(mission, ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 2, 3, difficulty=1)
    momentum_values = [mission.momentum]
    for modify_roll in [
        lambda: tovan.assist_roll(roll, "10+4", 1),
        lambda: ilsa.reroll_dice(roll, {0: 19}, belief=DISTRESS_CALL_VALUE),
        lambda: rolls.set_difficulty(GM_ID, roll, 0),
        lambda: rolls.set_difficulty(GM_ID, roll, 5),
    ]:
        modify_roll()
        momentum_values.append(mission.momentum)
    assert momentum_values == [1, 3, 2, 3, 0]


def test_set_difficulty_requires_gm(mission, ilsa):
    roll = ilsa.roll_dice("10+4", 1, 2)
    with expect_rule_error("GM"):
        rolls.set_difficulty(ilsa.user_id, roll, 0)
    rolls.set_difficulty(GM_ID, roll, 2)
    assert get_score_summary(roll) == (3, True, 1, 0) and mission.momentum == 1


def test_rescoring_ignores_sheet_changes(ilsa):
    roll = ilsa.roll_dice("daring security", 19, 19, has_focus=True, complication_range=19)
    ilsa.character.ratings = {"Daring": 7, "Security": 1}
    ilsa.reroll_dice(roll, {0: 4}, belief=DISTRESS_CALL_VALUE)
    assert get_score_summary(roll) == (2, None, 0, 1)


def test_overflow_is_not_banked_later(mission, ilsa, tovan):
    pools.change_momentum(mission, 5)
    roll = ilsa.roll_dice("10+4", 1, 1, difficulty=1)
    pools.change_momentum(mission, -6)
    tovan.assist_roll(roll, "10+4", 5)
    assert mission.momentum == 1


def test_lower_score_removes_only_banked_momentum(mission, ilsa):
    pools.change_momentum(mission, 5)
    roll = ilsa.roll_dice("10+4", 1, 1, difficulty=1)
    rolls.set_difficulty(GM_ID, roll, 3)
    assert mission.momentum == 6
    rolls.set_difficulty(GM_ID, roll, 4)
    assert mission.momentum == 5


def test_spent_momentum_is_not_banked_twice_on_rescoring(mission, ilsa):
    roll = ilsa.roll_dice("10+4", 1, 1, difficulty=1)
    pools.change_momentum(mission, -2)
    rolls.set_difficulty(GM_ID, roll, 4)
    assert (mission.momentum, roll.momentum_banked - roll.momentum_earned) == (0, 2)
    rolls.set_difficulty(GM_ID, roll, 1)
    assert mission.momentum == 1


def test_momentum_deficit_from_rescoring_is_not_deducted_later(mission, ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 1, 1, difficulty=1)
    pools.change_momentum(mission, -3)
    rolls.set_difficulty(GM_ID, roll, 4)
    pools.change_momentum(mission, 2)
    tovan.assist_roll(roll, "10+4", 19)
    assert mission.momentum == 2
