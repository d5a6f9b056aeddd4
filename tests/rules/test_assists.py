"""Assists."""
import pytest

from bot.models import UserText
from bot.rules import assists, rolls
from bot.rules.pools import Payment
from bot.rules.stats import Target
from tests.rules.helpers import (
    GM_ID,
    OUTSIDER_ID,
    close_home_scene,
    create_random,
    expect_rule_error,
    get_pools,
    get_score_summary,
)
from tools.sample_data import DISTRESS_CALL_VALUE


def add_ship_assist(user_id, roll, face=5):
    assists.add_assist(user_id, roll, "The ship", Target("9 + 3", 12, 1), create_random(face))


def test_assist_uses_own_target_and_focus(ilsa, tovan):
    for face, expected_successes in [(3, 3), (4, 2), (11, 2), (12, 1)]:
        roll = ilsa.roll_dice("daring security", 15, 19)
        tovan.assist_roll(roll, "reason science", face, has_focus=True)
        assert get_score_summary(roll)[0] == expected_successes


def test_assist_successes_require_leader_success(mission, ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 18, 19, difficulty=1)
    tovan.assist_roll(roll, "10+4", 1)
    assert get_score_summary(roll) == (0, False, 0, 0)
    ilsa.reroll_dice(roll, {0: 14}, belief=DISTRESS_CALL_VALUE)
    assert get_score_summary(roll) == (3, True, 2, 0) and mission.momentum == 2


def test_assist_complications_always_count(ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 17, 18, complication_range=19)
    tovan.assist_roll(roll, "10+4", 19)
    assert get_score_summary(roll) == (0, None, 0, 1)


def test_assist_die_cannot_be_rerolled(ilsa, tovan):
    roll = ilsa.roll_dice("10+4")
    tovan.assist_roll(roll, "10+4", 20)
    with expect_rule_error("rolled die"):
        ilsa.reroll_dice(roll, {2: 1}, belief=DISTRESS_CALL_VALUE)
    ilsa.reroll_dice(roll, {0: 1, 1: 1}, belief=DISTRESS_CALL_VALUE)
    assert roll.assists[0].face == 20


def test_character_participates_in_roll_once(ilsa, tovan):
    roll = ilsa.roll_dice("10+4")
    tovan.assist_roll(roll, "10+4", 5)
    for player in (ilsa, tovan):
        with expect_rule_error("already has a part"):
            player.assist_roll(roll, "10+4", 5)


def test_assists_without_sheet_are_limited_to_one_per_player(ilsa):
    roll = ilsa.roll_dice("10+4")
    add_ship_assist(ilsa.user_id, roll)
    with expect_rule_error("already added a die"):
        add_ship_assist(ilsa.user_id, roll)
    for _ in range(24):
        add_ship_assist(GM_ID, roll)
    with expect_rule_error("25 assists"):
        add_ship_assist(GM_ID, roll)


def test_assist_requires_participant_and_current_scene(mission, ilsa, tovan):
    roll = ilsa.roll_dice("10+4")
    with expect_rule_error("Only the crew and the GM"):
        add_ship_assist(OUTSIDER_ID, roll)
    with expect_rule_error("Only Tovan's player"):
        assists.add_assist(
            ilsa.user_id, roll, tovan.participant, Target("9 + 3", 12, 1), create_random()
        )
    close_home_scene(mission)
    with expect_rule_error("scene has ended"):
        tovan.assist_roll(roll, "10+4", 5)


@pytest.mark.parametrize(
    "momentum, payment, expected_pools",
    [(1, Payment.BOTH, (0, 0)), (0, Payment.BOTH, (0, 1)), (1, Payment.THREAT, (1, 1))],
)
def test_sta_further_assistant_costs_one_until_veto(
    mission, ilsa, tovan, raider, momentum, payment, expected_pools
):
    mission.momentum, mission.threat = momentum, 0
    roll = ilsa.roll_dice("10+4")
    assists.add_assist(
        GM_ID, roll, UserText("Ship"), Target("9 + 3", 12, 3), create_random(), is_ship=True
    )
    tovan.assist_roll(roll, "10+4", 5)
    assert get_pools(mission) == (momentum, 0)
    raider.assist_roll(roll, "10+4", 5, payment=payment)
    assert get_pools(mission) == expected_pools
    rolls.veto_roll(GM_ID, roll)
    assert get_pools(mission) == (momentum, 0)


def test_dune_further_assistant_is_free(sefa, orrin):
    roll = sefa.roll_dice("duty battle")
    orrin.assist_roll(roll, "duty battle", 5)
    assert assists.get_next_assist_cost(roll) == 0 and not assists.can_ship_assist(roll)
