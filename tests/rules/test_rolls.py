"""Scoring a roll, buying dice, and free re-rolls."""
import pytest

from bot.models import Belief, Roll
from bot.rules import dice, pools, rolls
from bot.rules.pools import Payment
from tests.rules.helpers import (
    GM_ID,
    OUTSIDER_ID,
    close_home_scene,
    create_random,
    expect_rule_error,
    get_faces,
    get_score_summary,
    roll_faces,
)
from tools.sample_data import DISTRESS_CALL_VALUE


@pytest.mark.parametrize(
    "expression, options, faces, successes, is_passed, momentum, complications",
    [
        ("11+4", dict(has_focus=True, difficulty=2), (4, 19), 2, True, 0, 0),
        ("10+4", dict(difficulty=2), (12, 3), 2, True, 0, 0),
        (
            "duty+8",
            dict(has_focus=True, difficulty=2, bought_count=2, free_count=2),
            (1, 8, 12, 20),
            5,
            True,
            3,
            1,
        ),
        ("8+4", dict(difficulty=2, belief=DISTRESS_CALL_VALUE), (10,), 3, True, 1, 0),
        ("8+2", dict(difficulty=1), (19, 20), 0, False, 0, 1),
        ("12+4", dict(difficulty=1, complication_range=16), (16, 17), 1, True, 0, 2),
        ("10+4", dict(difficulty=2), (14, 15), 1, False, 0, 0),
        ("10+4", dict(has_focus=True, difficulty=2), (5, 19), 1, False, 0, 0),
        ("10+4", dict(difficulty=0), (18, 19), 0, True, 0, 0),
        ("10+4", dict(difficulty=0), (1, 2), 3, True, 3, 0),
        ("10+4", dict(), (1, 2), 3, None, 0, 0),
        ("10+0", dict(has_focus=True, difficulty=2), (1, 11), 2, True, 0, 0),
        ("16+4", dict(difficulty=1), (20, 20), 2, True, 1, 2),
    ],
)
def test_roll_is_scored_and_banks_momentum(
    ilsa, sefa, expression, options, faces, successes, is_passed, momentum, complications
):
    sefa.character.ratings = {"Duty": 4}
    player = sefa if "duty" in expression else ilsa
    roll = player.roll_dice(expression, *faces, **options)
    assert get_score_summary(roll) == (successes, is_passed, momentum, complications)
    assert player.mission.momentum == momentum


def test_rolled_complication_adds_no_trait(ilsa):
    ilsa.roll_dice("10+4", 20, 20)
    assert ilsa.traits == []


@pytest.mark.parametrize(
    "complication_range, expected", [(1, 20), (2, 19), (5, 16), (16, 16), (20, 20)]
)
def test_complication_range_accepts_size_or_lowest_face(complication_range, expected):
    assert dice.get_complication_threshold(complication_range) == expected


@pytest.mark.parametrize("complication_range", [0, 6, 15, 21])
def test_complication_range_rejects_out_of_range_values(complication_range):
    with expect_rule_error("16 to 20"):
        dice.get_complication_threshold(complication_range)


@pytest.mark.parametrize(
    "bought_count, free_count, cost",
    [(0, 0, 0), (1, 0, 1), (2, 0, 3), (3, 0, 6), (2, 1, 2), (3, 1, 5), (3, 2, 3)],
)
def test_extra_dice_cost_excludes_free_dice(ilsa, bought_count, free_count, cost):
    pools.change_momentum(ilsa.mission, 6)
    assert (
        len(ilsa.roll_dice("10+4", bought_count=bought_count, free_count=free_count).dice)
        == 2 + bought_count
    )
    assert (ilsa.mission.momentum, ilsa.mission.threat) == (6 - cost, 2)


def test_dice_counts_are_validated(ilsa):
    with expect_rule_error("0 to 3"):
        ilsa.roll_dice("10+4", bought_count=4, free_count=4)
    with expect_rule_error("Free dice"):
        ilsa.roll_dice("10+4", bought_count=1, free_count=2)


@pytest.mark.parametrize(
    "payment, initial_momentum, momentum, threat",
    [
        (Payment.THREAT, 2, 2, 5),
        (Payment.BOTH, 2, 0, 3),
        (Payment.BOTH, 5, 2, 2),
        (Payment.MOMENTUM, 3, 0, 2),
    ],
)
def test_dice_payment_uses_selected_pools(
    mission, ilsa, payment, initial_momentum, momentum, threat
):
    pools.change_momentum(mission, initial_momentum)
    ilsa.roll_dice("10+4", bought_count=2, payment=payment)
    assert (mission.momentum, mission.threat) == (momentum, threat)


def test_momentum_payment_never_falls_back_to_threat(mission, ilsa):
    pools.change_momentum(mission, 2)
    with expect_rule_error("costs 3 Momentum"):
        ilsa.roll_dice("10+4", bought_count=2)


def test_talent_grants_one_free_reroll(ilsa):
    roll = ilsa.roll_dice("10+4", 19, 20)
    ilsa.reroll_dice(roll, {0: 18}, talent="Steady Hands")
    assert (roll.free_reroll_talent, ilsa.determination) == ("Steady Hands", 1)
    with expect_rule_error("one free re-roll"):
        ilsa.reroll_dice(roll, {0: 1}, talent="Quick Study")
    ilsa.reroll_dice(roll, {0: 2}, belief=DISTRESS_CALL_VALUE)
    assert roll.dice[0].previous_faces == (19, 18)


def test_set_die_cannot_be_rerolled(ilsa):
    roll = ilsa.roll_dice("10+4", 20, belief=DISTRESS_CALL_VALUE)
    for faces_by_index in ({0: 5}, {0: 5, 1: 5}, {2: 5}, {}):
        with expect_rule_error("set die is never"):
            ilsa.reroll_dice(roll, faces_by_index, talent="Steady Hands")
    ilsa.reroll_dice(roll, {1: 5}, talent="Steady Hands")
    assert get_faces(roll) == [1, 5]


@pytest.mark.parametrize(
    "payment_options", [{}, {"belief": DISTRESS_CALL_VALUE, "talent": "Steady Hands"}]
)
def test_reroll_requires_belief_or_talent(ilsa, payment_options):
    with expect_rule_error("either"):
        ilsa.reroll_dice(ilsa.roll_dice("10+4"), {0: 1}, **payment_options)


def test_reroll_requires_latest_roll_of_scene(mission, ilsa, tovan):
    earlier_roll, latest_roll = ilsa.roll_dice("10+4"), ilsa.roll_dice("10+4")
    tovan.roll_dice("10+4")
    with expect_rule_error("latest roll"):
        ilsa.reroll_dice(earlier_roll, {0: 1}, belief=DISTRESS_CALL_VALUE)
    ilsa.reroll_dice(latest_roll, {0: 1}, talent="Steady Hands")
    close_home_scene(mission)
    with expect_rule_error("scene has ended"):
        ilsa.reroll_dice(latest_roll, {0: 1}, belief=DISTRESS_CALL_VALUE)


def test_reroll_requires_player_or_gm(ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 19, 20)
    with expect_rule_error("Only Ilsa's player or the GM"):
        tovan.reroll_dice(roll, {0: 1}, belief=DISTRESS_CALL_VALUE)
    rolls.reroll_dice(GM_ID, roll, [0], create_random(7), ilsa.get_belief(DISTRESS_CALL_VALUE))
    assert get_faces(roll) == [7, 20] and ilsa.determination == 0


def test_roll_outside_mission_has_no_determination_or_gm():
    roll = roll_faces(
        Roll(ruleset_key="sta", user_id=OUTSIDER_ID),
        "10+4",
        (1, 2, 3),
        difficulty=1,
        bought_count=1,
    )
    assert get_score_summary(roll) == (4, True, 3, 0)
    with expect_rule_error("spent at the table"):
        rolls.reroll_dice(OUTSIDER_ID, roll, [0], create_random(), Belief(text=DISTRESS_CALL_VALUE))
    with expect_rule_error("whoever made that roll"):
        rolls.reroll_dice(GM_ID, roll, [0], create_random(), talent="Steady Hands")
    with expect_rule_error("no GM"):
        rolls.veto_roll(GM_ID, roll)


@pytest.mark.parametrize("text", ["", "two", "-1", "21", "2.5", "²"])
def test_parse_difficulty_accepts_only_integers_up_to_twenty(text):
    assert [dice.parse_difficulty(valid_text) for valid_text in (" 0 ", "20")] == [0, 20]
    with expect_rule_error("whole number"):
        dice.parse_difficulty(text)


def test_dune_free_reroll_excludes_rerolled_dice(sefa):
    roll = sefa.roll_dice("duty battle", 19, 19)
    sefa.reroll_dice(roll, {0: 18}, belief="Duty")
    with expect_rule_error("already re-rolled"):
        sefa.reroll_dice(roll, {0: 5}, talent="Bold")
    sefa.reroll_dice(roll, {1: 5}, talent="Bold")
    assert get_faces(roll) == [18, 5]


def test_dune_paid_reroll_accepts_rerolled_dice(sefa):
    roll = sefa.roll_dice("duty battle", 19, 19)
    sefa.reroll_dice(roll, {0: 18}, talent="Bold")
    sefa.reroll_dice(roll, {0: 5}, belief="Duty")
    assert get_faces(roll) == [5, 19]
