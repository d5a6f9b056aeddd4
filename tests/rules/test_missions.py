"""Participants, Directives and GMs."""
import pytest

from bot.models import Effect
from bot.models.missions import list_participations
from bot.rules import assists, missions, participants
from bot.rules.rulesets import DUNE, STA
from bot.rules.stats import Target
from tests.rules.helpers import (
    GM_ID,
    OTHER_GM_ID,
    ParticipantDriver,
    create_character,
    create_mission,
    create_random,
    expect_rule_error,
)
from tools.sample_data import DISTRESS_CALL_VALUE, OBJECTIVE_DIRECTIVE


def test_participant_starts_with_one_determination(ilsa, sefa):
    assert (ilsa.determination, sefa.determination) == (1, 1)


def test_pools_start_at_zero_momentum_and_two_threat_per_character(mission, ilsa, tovan):
    assert (mission.momentum, mission.threat) == (0, 4)


def test_rejoining_keeps_participant_state(mission, ilsa):
    ilsa.comply_with_belief(DISTRESS_CALL_VALUE, complication="Shields down")
    ilsa.leave_mission()
    ilsa.join_mission(mission)
    assert (ilsa.determination, ilsa.traits, mission.threat) == (2, ["Shields down"], 2)


def test_next_mission_resets_participant_state(mission, ilsa):
    ilsa.comply_with_belief(DISTRESS_CALL_VALUE, complication="Shields down")
    missions.end_mission(mission)
    ilsa.join_mission(create_mission(STA))
    assert (ilsa.determination, ilsa.traits) == (1, [])


def test_character_joins_one_running_mission(mission, ilsa):
    with expect_rule_error("already in this mission"):
        ilsa.join_mission(mission)
    with expect_rule_error("another channel"):
        ilsa.join_mission(create_mission(STA))
    ilsa.leave_mission()
    ilsa.join_mission(create_mission(STA))
    assert list_participations(ilsa.character) == [ilsa.participant]


def test_join_rejects_other_ruleset(dune_mission, ilsa):
    ilsa.leave_mission()
    with expect_rule_error("made for Star Trek Adventures"):
        ilsa.join_mission(dune_mission)


def test_crew_is_limited_to_twenty(mission):
    crew = [
        ParticipantDriver(mission, create_character(STA, f"Ensign {index}", {}, []))
        for index in range(20)
    ]
    extra_character = create_character(STA, "Latecomer", {}, [])
    with expect_rule_error("full"):
        participants.join_mission(mission, extra_character)
    crew[0].leave_mission()
    assert participants.join_mission(mission, extra_character) in mission.crew


@pytest.mark.parametrize("case, error_pattern", [("leaves", "has left"), ("ends", "has ended")])
def test_inactive_participant_cannot_act(mission, ilsa, tovan, case, error_pattern):
    ilsa_roll, tovan_roll = ilsa.roll_dice("10+4"), tovan.roll_dice("10+4")
    ilsa.leave_mission() if case == "leaves" else missions.end_mission(mission)
    with expect_rule_error(error_pattern):
        ilsa.roll_dice("10+4")
    with expect_rule_error(error_pattern):
        ilsa.reroll_dice(ilsa_roll, {0: 1}, belief=DISTRESS_CALL_VALUE)
    with expect_rule_error(error_pattern):
        assists.add_assist(
            GM_ID, tovan_roll, ilsa.participant, Target("10 + 4", 14, 1), create_random()
        )
    with expect_rule_error(error_pattern):
        ilsa.spend_point(Effect.USE_TALENT, detail="Steady Hands")
    with expect_rule_error(error_pattern):
        ilsa.receive_offer(DISTRESS_CALL_VALUE)


def test_directives_are_unique_and_limited_to_twelve(mission):
    with expect_rule_error("already a Directive"):
        missions.add_directive(mission, "Prohibition", OBJECTIVE_DIRECTIVE.upper())
    for number in range(3, 13):
        missions.add_directive(mission, "Objective", f"Order {number}")
    with expect_rule_error("12 Directives"):
        missions.add_directive(mission, "Objective", "One more")


def test_dune_rejects_directives():
    with expect_rule_error("Dune has no Objectives"):
        missions.add_directive(create_mission(DUNE), "Objective", OBJECTIVE_DIRECTIVE)


def test_last_gm_cannot_be_removed(mission):
    with expect_rule_error("keeps a GM"):
        missions.remove_gm(mission, GM_ID)
    missions.add_gm(mission, OTHER_GM_ID)
    missions.remove_gm(mission, GM_ID)
    assert mission.gm_ids == [OTHER_GM_ID]


def test_gm_changes_reject_duplicate_and_non_gm(mission):
    with expect_rule_error("already a GM"):
        missions.add_gm(mission, GM_ID)
    with expect_rule_error("not a GM"):
        missions.remove_gm(mission, OTHER_GM_ID)
