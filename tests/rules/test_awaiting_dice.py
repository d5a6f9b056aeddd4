"""Setting a die before the roll, and releasing a spend that awaits a roll."""
import pytest

from bot.models import Choice, Effect, TestScope
from bot.rules import rolls, spends
from tests.rules.helpers import (
    GM_ID,
    close_home_scene,
    expect_rule_error,
    get_constraints,
    get_faces,
)
from tools.sample_data import PROMISE_VALUE


def test_set_die_applies_to_next_led_roll_only(ilsa, tovan):
    spend = ilsa.spend_point(Effect.SET_DIE, PROMISE_VALUE)
    ilsa.assist_roll(tovan.roll_dice("10+4"), "10+4", 5)
    roll = ilsa.roll_dice("10+4", 17)
    assert (get_faces(roll), roll.spends, ilsa.determination) == ([1, 17], [spend], 0)
    assert not ilsa.participant.has_awaiting_spends
    assert get_faces(ilsa.roll_dice("10+4", 17, 18)) == [17, 18]


def test_set_die_awaits_roll_on_its_drive(sefa):
    sefa.spend_point(Effect.SET_DIE, "Duty")
    assert not sefa.roll_dice("faith battle").dice[0].is_set
    assert sefa.roll_dice("duty battle").dice[0].is_set


SECOND_DICE_SPENDS = {
    "set die": lambda ilsa: ilsa.spend_point(Effect.SET_DIE, PROMISE_VALUE),
    "re-roll": lambda ilsa: ilsa.spend_point(Effect.REROLL, PROMISE_VALUE),
    "roll with set die": lambda ilsa: ilsa.roll_dice("10+4", belief=PROMISE_VALUE),
    "re-roll of roll": lambda ilsa: ilsa.reroll_dice(ilsa.roll_dice("10+4"), {1: 2}, PROMISE_VALUE),
}


@pytest.mark.parametrize("case", SECOND_DICE_SPENDS)
def test_second_dice_spend_is_rejected(ilsa, case):
    ilsa.participant.determination = 2
    ilsa.spend_point(Effect.SET_DIE, PROMISE_VALUE)
    with expect_rule_error("once is the limit"):
        SECOND_DICE_SPENDS[case](ilsa)
    assert ilsa.determination == 1


@pytest.mark.parametrize(
    "cancel_spend, expected_determination",
    [
        (lambda spend: spends.release_spend(spend.participant.character.owner_id, spend), 0),
        (lambda spend: rolls.veto_spend(GM_ID, spend), 1),
        (lambda spend: close_home_scene(spend.mission), 0),
    ],
    ids=["release", "veto", "scene_end"],
)
@pytest.mark.parametrize("effect", [Effect.SET_DIE, Effect.DECLARE_TRAIT])
def test_cancelled_spend_attaches_to_no_roll(sefa, effect, cancel_spend, expected_determination):
    cancel_spend(sefa.spend_point(effect, "Duty", "Tall"))
    assert (sefa.participant.has_awaiting_spends, get_constraints(sefa.participant)) == (False, {})
    assert sefa.roll_dice("duty battle").spends == []
    assert sefa.determination == expected_determination


def test_release_requires_controller_and_awaiting_spend(ilsa, tovan):
    spend = ilsa.spend_point(Effect.SET_DIE, PROMISE_VALUE)
    with expect_rule_error("Only Ilsa's player or the GM"):
        spends.release_spend(tovan.user_id, spend)
    ilsa.roll_dice("10+4")
    with expect_rule_error("no longer waits"):
        spends.release_spend(GM_ID, spend)


def test_release_of_declaration_keeps_set_die(sefa):
    sefa.participant.determination = 2
    die_spend = sefa.spend_point(Effect.SET_DIE, "Duty")
    spends.release_spend(sefa.user_id, sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Tall"))
    sefa.roll_dice("faith battle")
    assert sefa.roll_dice("duty battle").spends == [die_spend]


def test_offer_on_next_test_is_rejected_while_set_die_awaits(sefa):
    sefa.spend_point(Effect.SET_DIE, "Duty")
    with expect_rule_error("already spent Determination"):
        sefa.receive_offer("Duty")


def test_set_die_skips_roll_that_accepts_no_determination(sefa):
    roll = sefa.roll_dice("duty battle")
    sefa.spend_point(Effect.SET_DIE, "Duty")
    sefa.receive_offer("Duty", test_scope=TestScope.LAST, choice=Choice.COMPLY)
    rolls.veto_roll(GM_ID, roll)
    assert [sefa.roll_dice("duty battle").dice[0].is_set for _ in range(2)] == [False, True]
