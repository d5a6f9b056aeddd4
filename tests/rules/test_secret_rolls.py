"""Secret rolls."""
import pytest

from bot.rules import permissions, rolls, scoring
from tests.rules.helpers import GM_ID, create_track, expect_rule_error, get_pools


def test_secret_roll_pays_costs_and_applies_result_only_on_reveal(mission, ilsa):
    mission.momentum, mission.threat, track = 1, 0, create_track(mission, 12, difficulty=1)
    roll = ilsa.roll_dice("10+4", 1, 5, 19, bought_count=1, track=track, is_secret=True)
    ilsa.reroll_dice(roll, {2: 5}, talent="Bold")
    assert (get_pools(mission), track.progress) == ((0, 0), 0)
    rolls.reveal_roll(ilsa.user_id, roll)
    assert (get_pools(mission), track.progress) == ((3, 0), 4)
    with expect_rule_error("already revealed"):
        rolls.reveal_roll(ilsa.user_id, roll)


def test_secret_roll_is_accessible_only_to_roller_and_gm(ilsa, tovan):
    roll = ilsa.roll_dice("10+4", is_secret=True)
    user_ids = ilsa.user_id, GM_ID, tovan.user_id
    assert [permissions.can_see_roll(roll, user_id) for user_id in user_ids] == [True, True, False]
    assert not scoring.can_oppose(roll)
    with expect_rule_error("is secret"):
        tovan.assist_roll(roll, "10+4", 5)
    with expect_rule_error("is secret"):
        rolls.reveal_roll(tovan.user_id, roll)


def test_secret_attack_is_scored_against_current_defence_on_reveal(mission, ilsa, raider):
    defence = ilsa.roll_dice("10+4", 5, 19)
    attack = raider.roll_dice("10+4", 19, 19, defence=defence, is_secret=True)
    ilsa.reroll_dice(defence, {1: 1}, talent="Bold")
    assert mission.momentum == 0 and not scoring.can_oppose(defence)
    rolls.reveal_roll(GM_ID, attack)
    assert (attack.difficulty, mission.momentum) == (3, 3)


@pytest.mark.parametrize("is_revealed_first", [True, False])
def test_secret_attack_on_vetoed_defence_earns_nothing(mission, ilsa, raider, is_revealed_first):
    defence = raider.roll_dice("10+4", 5, 19)
    attack = ilsa.roll_dice("10+4", 1, 1, defence=defence, is_secret=True)
    actions = [(rolls.reveal_roll, attack), (rolls.veto_roll, defence)]
    for apply_action, roll in actions if is_revealed_first else reversed(actions):
        apply_action(GM_ID, roll)
    assert (attack.difficulty, mission.momentum) == (None, 0)
