"""Dune: linking a Declaration or Extra Action to a roll on its Drive."""
import pytest

from bot.models import Effect, TestScope
from bot.models.rolls import list_spends_awaiting_roll
from bot.rules import beliefs, rolls
from tests.rules.helpers import GM_ID, close_home_scene, expect_rule_error, start_conflict


@pytest.fixture(params=[Effect.DECLARE_TRAIT, Effect.EXTRA_ACTION])
def spend_on_drive(request, dune_mission, sefa):
    start_conflict(dune_mission)
    sefa.participant.determination = 3
    return lambda drive: sefa.spend_point(request.param, drive, f"Point {sefa.determination}")


def test_spend_attaches_to_latest_roll_on_drive(sefa, spend_on_drive):
    roll = sefa.roll_dice("duty battle")
    assert spend_on_drive("Duty").roll is roll
    assert sefa.roll_dice("faith battle").spends == []


def test_spend_without_roll_requires_drive_on_next_roll(sefa, spend_on_drive):
    sefa.roll_dice("faith battle")
    spend = spend_on_drive("Duty")
    with expect_rule_error("must use it"):
        sefa.roll_dice("faith battle")
    assert sefa.roll_dice("duty battle").spends == [spend]
    assert sefa.roll_dice("faith battle").spends == []


def test_spend_ignores_roll_of_earlier_scene(dune_mission, sefa, spend_on_drive):
    sefa.roll_dice("duty battle")
    close_home_scene(dune_mission)
    start_conflict(dune_mission)
    assert spend_on_drive("Duty").roll is None


def test_spend_on_other_drive_replaces_requirement(sefa, spend_on_drive):
    spend_on_drive("Duty")
    faith_spend = spend_on_drive("Faith")
    with expect_rule_error("must use it"):
        sefa.roll_dice("duty battle")
    assert sefa.roll_dice("faith battle").spends == [faith_spend]
    assert sefa.roll_dice("duty battle").spends == []


def test_spend_allows_additional_dice_spend(sefa, spend_on_drive):
    spend_on_drive("Duty")
    assert len(sefa.roll_dice("duty battle", belief="Duty").spends) == 2


def test_assist_keeps_drive_requirement(sefa, orrin, spend_on_drive):
    spend_on_drive("Duty")
    sefa.assist_roll(orrin.roll_dice("duty battle"), "faith move", 5)
    with expect_rule_error("must use it"):
        sefa.roll_dice("faith battle")


CLEARING_ACTIONS = {
    "the end of the scene": lambda sefa, _: close_home_scene(sefa.mission),
    "a veto": lambda _, spend: rolls.veto_spend(GM_ID, spend),
    "refusing": lambda sefa, _: sefa.refuse_offer("Duty"),
    "a challenge": lambda sefa, _: sefa.challenge_belief("Duty", test_scope=TestScope.NONE),
    "any crossing out": lambda sefa, _: beliefs.cross_out_belief(sefa.get_belief("Duty"), None),
}


@pytest.mark.parametrize("case", CLEARING_ACTIONS)
def test_drive_requirement_is_cleared_by_action(sefa, spend_on_drive, case):
    CLEARING_ACTIONS[case](sefa, spend_on_drive("Duty"))
    assert not list_spends_awaiting_roll(sefa.participant)
    assert sefa.roll_dice("faith battle").spends == []


def test_veto_of_one_of_two_spends_keeps_requirement(sefa, spend_on_drive):
    spend_on_drive("Duty")
    rolls.veto_spend(GM_ID, spend_on_drive("Duty"))
    with expect_rule_error("must use it"):
        sefa.roll_dice("faith battle")


@pytest.mark.parametrize("effect", [Effect.SET_DIE, Effect.REROLL])
def test_dice_spend_without_roll_adds_no_requirement(sefa, effect):
    sefa.spend_point(effect, "Duty")
    assert sefa.determination == 0 and sefa.roll_dice("faith battle").spends == []
