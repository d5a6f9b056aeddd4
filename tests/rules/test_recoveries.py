"""Dune: recovering a crossed-out Drive."""
import pytest

from bot.models import BeliefEventType, Choice, RequestStatus, TestScope
from bot.rules import beliefs, dilemmas, missions, recoveries, requests
from bot.rules.rulesets import DUNE
from tests.rules.helpers import (
    GM_ID,
    OTHER_GM_ID,
    OUTSIDER_ID,
    approve_request,
    create_mission,
    expect_rule_error,
)
from tools.sample_data import DUTY_STATEMENT, FAITH_STATEMENT, TRUTH_STATEMENT

NEW_STATEMENT = "I choose my own House"


def recover_drive(player, drive, statement="", raised_stat=None, user_id=None):
    return recoveries.recover_stat(
        user_id or player.user_id, player.character, drive, statement, raised_stat
    )


def get_drives(player):
    """Map each Drive to its rating and its statement, unless that is crossed out."""
    statements = {
        belief.stat: belief.text for belief in player.character.beliefs if not belief.is_crossed_out
    }
    return {
        name: (player.character.ratings[name], statements.get(name)) for name in DUNE.belief_stats
    }


def challenge_and_end_mission(player, *drives):
    for drive in drives:
        player.challenge_belief(drive)
    missions.end_mission(player.mission)


def test_new_statement_keeps_rating(sefa):
    initial_drives = get_drives(sefa)
    challenge_and_end_mission(sefa, "Duty")
    with expect_rule_error("Only Sefa's player"):
        recover_drive(sefa, "Duty", NEW_STATEMENT, user_id=GM_ID)
    assert recover_drive(sefa, "Duty", NEW_STATEMENT) is None
    assert get_drives(sefa) == initial_drives | {"Duty": (8, NEW_STATEMENT)}
    last_entry = sefa.character.new_history_entries[-1]
    assert (last_entry.event_type, last_entry.text, last_entry.new_text) == (
        BeliefEventType.RECOVERED,
        DUTY_STATEMENT,
        NEW_STATEMENT,
    )


@pytest.mark.parametrize("statement", ["", DUTY_STATEMENT.upper()])
def test_recovery_without_swap_requires_new_statement(sefa, statement):
    sefa.challenge_belief("Duty")
    with expect_rule_error("needs a new statement"):
        recover_drive(sefa, "Duty", statement)


@pytest.mark.parametrize(
    "drive, raised_stat, statement, changes",
    [
        ("Duty", "Faith", "", {"Duty": (7, DUTY_STATEMENT), "Faith": (8, FAITH_STATEMENT)}),
        ("Faith", "Truth", "", {"Faith": (6, FAITH_STATEMENT), "Truth": (7, TRUTH_STATEMENT)}),
        (
            "Faith",
            "Truth",
            NEW_STATEMENT,
            {"Faith": (6, NEW_STATEMENT), "Truth": (7, TRUTH_STATEMENT)},
        ),
        ("Truth", "Justice", NEW_STATEMENT, {"Truth": (5, None), "Justice": (6, NEW_STATEMENT)}),
    ],
)
def test_priority_shift_swaps_ratings(sefa, drive, raised_stat, statement, changes):
    initial_drives = get_drives(sefa)
    challenge_and_end_mission(sefa, drive)
    recover_drive(sefa, drive, statement, raised_stat)
    assert get_drives(sefa) == initial_drives | changes
    sefa.join_mission(create_mission(DUNE))
    assert sefa.roll_dice(f"{drive} + 0").target_number == changes[drive][0]


def test_raised_drive_must_be_rated_one_lower_and_requires_statement_at_six(sefa):
    challenge_and_end_mission(sefa, "Truth")
    for raised_stat in ("Faith", "Power", "Truth"):
        with expect_rule_error("not rated one below"):
            recover_drive(sefa, "Truth", NEW_STATEMENT, raised_stat)
    with expect_rule_error("gains a statement"):
        recover_drive(sefa, "Truth", raised_stat="Justice")


def test_raised_drive_keeps_existing_statement(sefa):
    beliefs.add_belief(sefa.user_id, sefa.character, "Someone must keep count", "Justice")
    challenge_and_end_mission(sefa, "Truth")
    with expect_rule_error("Leave it empty"):
        recover_drive(sefa, "Truth", NEW_STATEMENT, "Justice")
    recover_drive(sefa, "Truth", raised_stat="Justice")
    assert get_drives(sefa)["Justice"] == (6, "Someone must keep count")


def test_recovery_requires_crossed_out_drive(sefa):
    for drive in ("Duty", "Power"):
        with expect_rule_error("not crossed out"):
            recover_drive(sefa, drive, NEW_STATEMENT)


def test_recovery_during_mission_requires_approval(sefa):
    sefa.challenge_belief("Duty", test_scope=TestScope.NONE)
    with expect_rule_error("Only Sefa's player"):
        recover_drive(sefa, "Duty", NEW_STATEMENT, user_id=OUTSIDER_ID)
    request = recover_drive(sefa, "Duty", NEW_STATEMENT)
    with expect_rule_error("GM"):
        approve_request(sefa.user_id, request)
    assert sefa.get_belief("Duty").is_crossed_out
    approve_request(GM_ID, request)
    assert (
        request.status is RequestStatus.RESOLVED
        and sefa.roll_dice("duty move", belief="Duty").target_number == 12
    )


def test_declined_or_replaced_request_rejects_approval(sefa):
    sefa.challenge_belief("Duty")
    replaced_request, declined_request = recover_drive(sefa, "Duty", NEW_STATEMENT), recover_drive(
        sefa, "Duty", raised_stat="Faith"
    )
    requests.decline_request(GM_ID, declined_request)
    for request in (replaced_request, declined_request):
        with expect_rule_error("lapsed|declined"):
            approve_request(GM_ID, request)


def test_gm_recovery_applies_immediately_and_expires_request(sefa):
    sefa.challenge_belief("Duty")
    request = recover_drive(sefa, "Duty", raised_stat="Faith")
    assert recover_drive(sefa, "Duty", NEW_STATEMENT, user_id=GM_ID) is None
    assert (
        get_drives(sefa)["Duty"] == (8, NEW_STATEMENT) and request.status is RequestStatus.EXPIRED
    )


def test_recovery_before_first_action_requires_no_approval(sefa):
    challenge_and_end_mission(sefa, "Duty", "Faith")
    sefa.join_mission(create_mission(DUNE))
    assert recover_drive(sefa, "Duty", NEW_STATEMENT) is None
    sefa.challenge_belief("Duty")
    assert recover_drive(sefa, "Faith", NEW_STATEMENT).status is RequestStatus.AWAITING_APPROVAL
    with expect_rule_error("only its GM"):
        beliefs.rewrite_belief(
            sefa.user_id, sefa.character, sefa.get_belief("Faith"), NEW_STATEMENT
        )


def test_recovered_drive_rejects_challenge_in_same_mission(dune_mission, sefa):
    sefa.challenge_belief("Duty")
    approve_request(GM_ID, recover_drive(sefa, "Duty", NEW_STATEMENT))
    offer = sefa.receive_offer("Duty")
    assert list(dilemmas.get_available_outcomes(offer)) == [Choice.COMPLY, Choice.REFUSE]
    with expect_rule_error("just recovered"):
        sefa.answer_dilemma(offer, Choice.CHALLENGE)
    challenge_and_end_mission(sefa, "Faith")
    sefa.join_mission(create_mission(DUNE))
    sefa.challenge_belief("Duty")
    assert sefa.get_belief("Duty").is_crossed_out


def test_recovery_is_approved_by_locking_gm_and_recorded_in_both_missions(dune_mission, sefa):
    sefa.challenge_belief("Duty")
    sefa.leave_mission()
    sefa.join_mission(create_mission(DUNE))
    sefa.roll_dice("faith move")
    request = recover_drive(sefa, "Duty", NEW_STATEMENT)
    assert request.mission is dune_mission
    approve_request(GM_ID, request)
    assert sefa.participant.recovered_stats == ("Duty",)
    assert dune_mission.find_participant(sefa.character).recovered_stats == ("Duty",)


def test_priority_shift_rejects_drive_locked_by_other_mission(sefa):
    challenge_and_end_mission(sefa, "Duty")
    sefa.join_mission(create_mission(DUNE))
    sefa.challenge_belief("Faith")
    sefa.leave_mission()
    sefa.join_mission(create_mission(DUNE, gm_id=OTHER_GM_ID))
    with expect_rule_error("at another table"):
        recover_drive(sefa, "Duty", raised_stat="Faith")
