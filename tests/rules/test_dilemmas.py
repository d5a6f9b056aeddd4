"""Earning Determination through dilemmas."""
import pytest

from bot.models import BeliefEventType, Choice, RequestStatus
from bot.rules import beliefs, dilemmas, missions, requests
from tests.rules.helpers import GM_ID, close_home_scene, expect_rule_error
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    OBJECTIVE_DIRECTIVE,
    PROHIBITION_DIRECTIVE,
    PROMISE_VALUE,
)

COMPLY, CHALLENGE, REFUSE = Choice


@pytest.mark.parametrize(
    "belief, choice, gain, complications, is_crossed_out",
    [
        (DISTRESS_CALL_VALUE, COMPLY, 1, ["Hull breach"], False),
        (DISTRESS_CALL_VALUE, CHALLENGE, 1, [], True),
        (DISTRESS_CALL_VALUE, REFUSE, 0, [], False),
        (PROHIBITION_DIRECTIVE, COMPLY, 1, ["Hull breach"], False),
        (PROHIBITION_DIRECTIVE, CHALLENGE, 1, [], False),
        (PROHIBITION_DIRECTIVE, REFUSE, 0, [], False),
        (OBJECTIVE_DIRECTIVE, CHALLENGE, 1, [], False),
        (OBJECTIVE_DIRECTIVE, REFUSE, 0, [], False),
        ("Duty", COMPLY, 1, ["Hull breach"], False),
        ("Duty", CHALLENGE, 1, [], True),
        ("Duty", REFUSE, 0, [], False),
    ],
)
@pytest.mark.parametrize("initial_determination", [0, 2, 3])
def test_answer_applies_gain_and_consequence(
    ilsa, sefa, initial_determination, belief, choice, gain, complications, is_crossed_out
):
    player = sefa if belief == "Duty" else ilsa
    player.participant.determination = initial_determination
    player.answer_dilemma(player.receive_offer(belief, complication="Hull breach"), choice)
    assert player.determination == min(3, initial_determination + gain)
    assert player.traits == complications
    assert player.get_belief(belief).is_crossed_out is is_crossed_out


def test_objective_has_no_comply_choice(ilsa):
    offer = ilsa.receive_offer(OBJECTIVE_DIRECTIVE)
    assert list(dilemmas.get_available_outcomes(offer)) == [CHALLENGE, REFUSE]
    with expect_rule_error("not offered"):
        ilsa.answer_dilemma(offer, COMPLY)


def test_suggestion_rejects_comply_on_objective(ilsa):
    with expect_rule_error("not offered"):
        ilsa.suggest_dilemma(OBJECTIVE_DIRECTIVE, choice=COMPLY)


@pytest.mark.parametrize("directive", [OBJECTIVE_DIRECTIVE, PROHIBITION_DIRECTIVE])
def test_directive_dilemma_requires_situation(ilsa, directive):
    with expect_rule_error("needs its situation"):
        ilsa.receive_offer(directive, situation="")


def test_value_dilemma_allows_empty_situation(ilsa):
    assert (
        ilsa.receive_offer(DISTRESS_CALL_VALUE, situation="").status
        is RequestStatus.AWAITING_ANSWER
    )


def test_directive_challenge_is_recorded_and_keeps_directive(ilsa, tovan):
    ilsa.challenge_belief(PROHIBITION_DIRECTIVE, situation="A child is calling")
    [entry] = ilsa.character.new_history_entries
    assert (entry.event_type, entry.text) == (BeliefEventType.CHALLENGED, PROHIBITION_DIRECTIVE)
    assert entry.situation == "A child is calling"
    ilsa.roll_dice("10+4", belief=PROHIBITION_DIRECTIVE)
    tovan.comply_with_belief(PROHIBITION_DIRECTIVE)
    assert (ilsa.determination, tovan.determination) == (1, 2)


def test_determination_gain_requires_gm_approval(ilsa):
    with expect_rule_error("GM"):
        dilemmas.offer_dilemma(
            ilsa.user_id, ilsa.participant, ilsa.scene, ilsa.get_belief(DISTRESS_CALL_VALUE)
        )
    suggestion = ilsa.suggest_dilemma(DISTRESS_CALL_VALUE, choice=COMPLY)
    with expect_rule_error("GM"):
        dilemmas.approve_dilemma(ilsa.user_id, suggestion)
    with expect_rule_error("waiting for the GM"):
        ilsa.answer_dilemma(suggestion, COMPLY)
    assert ilsa.determination == 1


def test_approval_applies_suggested_choice(ilsa):
    dilemmas.approve_dilemma(GM_ID, ilsa.suggest_dilemma(DISTRESS_CALL_VALUE, choice=CHALLENGE))
    assert ilsa.determination == 2 and ilsa.get_belief(DISTRESS_CALL_VALUE).is_crossed_out


def test_approval_without_choice_creates_offer(ilsa):
    suggestion = ilsa.suggest_dilemma(DISTRESS_CALL_VALUE)
    dilemmas.approve_dilemma(GM_ID, suggestion)
    assert (suggestion.status, ilsa.determination) == (RequestStatus.AWAITING_ANSWER, 1)


def test_gm_can_record_answer(ilsa):
    assert ilsa.receive_offer(DISTRESS_CALL_VALUE, choice=COMPLY).is_answer_recorded_by_gm
    assert ilsa.determination == 2


def test_answer_is_accepted_once_from_owner(ilsa, tovan):
    offer = ilsa.receive_offer(DISTRESS_CALL_VALUE, complication="Hull breach")
    for user_id in (GM_ID, tovan.user_id):
        with expect_rule_error("Only Ilsa's player"):
            dilemmas.answer_dilemma(user_id, offer, COMPLY)
    ilsa.answer_dilemma(offer, COMPLY)
    with expect_rule_error("already"):
        ilsa.answer_dilemma(offer, COMPLY)
    assert ilsa.determination == 2


def test_withdraw_requires_requester_and_decline_requires_gm(ilsa):
    offer, suggestion = ilsa.receive_offer(DISTRESS_CALL_VALUE), ilsa.suggest_dilemma(PROMISE_VALUE)
    for close_request, user_id, request in [
        (requests.withdraw_request, ilsa.user_id, offer),
        (requests.withdraw_request, GM_ID, suggestion),
        (requests.decline_request, ilsa.user_id, suggestion),
    ]:
        with expect_rule_error("Only"):
            close_request(user_id, request)
    requests.withdraw_request(GM_ID, offer)
    requests.withdraw_request(ilsa.user_id, suggestion)
    requests.decline_request(GM_ID, ilsa.suggest_dilemma(PROMISE_VALUE, choice=COMPLY))
    assert not requests.list_pending_requests(ilsa.mission) and ilsa.determination == 1


def test_crossed_out_belief_rejects_offer(ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    with expect_rule_error("crossed out"):
        ilsa.receive_offer(DISTRESS_CALL_VALUE)


def test_pending_dilemma_is_unique_per_character_and_belief(mission, ilsa, tovan):
    ilsa.suggest_dilemma(OBJECTIVE_DIRECTIVE)
    with expect_rule_error("already has an open dilemma"):
        ilsa.receive_offer(OBJECTIVE_DIRECTIVE)
    ilsa.receive_offer(DISTRESS_CALL_VALUE)
    tovan.receive_offer(OBJECTIVE_DIRECTIVE)
    assert len(requests.list_pending_requests(mission)) == 3


def test_offer_stays_pending_after_scene_end(mission, ilsa):
    offer = ilsa.receive_offer(DISTRESS_CALL_VALUE)
    close_home_scene(mission)
    ilsa.answer_dilemma(offer, CHALLENGE)
    assert ilsa.determination == 2


EXPIRING_ACTIONS = {
    "the mission ends": lambda player: missions.end_mission(player.mission),
    "the character leaves": lambda player: player.leave_mission(),
    "the belief changes": lambda player: beliefs.rewrite_belief(
        GM_ID, player.character, player.get_belief(DISTRESS_CALL_VALUE), "New words"
    ),
    "the belief is removed": lambda player: beliefs.remove_belief(
        GM_ID, player.character, player.get_belief(DISTRESS_CALL_VALUE)
    ),
}


@pytest.mark.parametrize("case", EXPIRING_ACTIONS)
def test_dilemma_expires_when_subject_changes(ilsa, case):
    offer = ilsa.receive_offer(DISTRESS_CALL_VALUE)
    EXPIRING_ACTIONS[case](ilsa)
    assert offer.status is RequestStatus.EXPIRED
    with expect_rule_error("lapsed|ended"):
        ilsa.answer_dilemma(offer, COMPLY)


def test_expiry_affects_only_related_dilemmas(mission, ilsa, tovan):
    offers = [player.receive_offer(OBJECTIVE_DIRECTIVE) for player in (ilsa, tovan)]
    unrelated_offer, _ = tovan.receive_offer(DISTRESS_CALL_VALUE), ilsa.receive_offer(
        DISTRESS_CALL_VALUE
    )
    missions.remove_directive(mission, ilsa.get_belief(OBJECTIVE_DIRECTIVE))
    ilsa.leave_mission()
    assert [offer.status for offer in offers] == [RequestStatus.EXPIRED] * 2
    assert requests.list_pending_requests(mission) == [unrelated_offer]


def test_unnamed_complication_is_replaced_when_named(ilsa):
    dilemma = ilsa.comply_with_belief(DISTRESS_CALL_VALUE)
    assert ilsa.traits == ["Unnamed complication"]
    with expect_rule_error("GM"):
        dilemmas.name_complication(ilsa.user_id, dilemma, "A stubbed toe")
    dilemmas.name_complication(GM_ID, dilemma, "Hull breach")
    assert (ilsa.traits, ilsa.determination) == (["Hull breach"], 2)


def test_request_is_stale_after_belief_text_changes(ilsa):
    offer = ilsa.receive_offer(DISTRESS_CALL_VALUE)
    assert not requests.is_stale(offer)
    ilsa.get_belief(DISTRESS_CALL_VALUE).text = "New words"
    assert requests.is_stale(offer)
