"""Applying belief changes immediately, or after a GM's approval."""
import pytest

from bot.models import RequestStatus
from bot.models.approvals import SheetProposal
from bot.models.sheet_changes import RatingChange
from bot.rules import answers, beliefs, sheet_proposals
from tests.rules.helpers import BELIEF_LIMIT, GM_ID, OUTSIDER_ID, approve_request, expect_rule_error
from tools.sample_data import DISTRESS_CALL_VALUE, PROMISE_VALUE


def submit_texts(player, new_text_by_old_text, user_id=None, belief_limit=BELIEF_LIMIT):
    """An old text of None adds a Value, and an empty new text removes one."""
    changes = tuple(
        sheet_proposals.create_belief_change(
            player.character, player.get_belief(old_text), new_text
        )
        for old_text, new_text in new_text_by_old_text.items()
    )
    proposal = SheetProposal(belief_changes=changes)
    return sheet_proposals.submit_proposal(
        user_id or player.user_id, player.character, proposal, belief_limit
    )


def submit_rating(player, stat, rating):
    change = RatingChange(stat=stat, before=player.character.ratings.get(stat), after=rating)
    proposal = SheetProposal(rating_changes=(change,))
    return sheet_proposals.submit_proposal(player.user_id, player.character, proposal, BELIEF_LIMIT)


def test_owner_change_requires_approval_after_first_action(ilsa):
    assert submit_texts(ilsa, {PROMISE_VALUE: "First"}) is None
    ilsa.roll_dice("10+4")
    request = submit_texts(ilsa, {"First": "Second", DISTRESS_CALL_VALUE: ""})
    assert ilsa.belief_texts == [DISTRESS_CALL_VALUE, "First"]
    approve_request(GM_ID, request)
    assert (ilsa.belief_texts, request.status) == (["Second"], RequestStatus.RESOLVED)


def test_only_owner_creates_request(ilsa):
    ilsa.roll_dice("10+4")
    with expect_rule_error("only its GM"):
        submit_texts(ilsa, {PROMISE_VALUE: "New"}, OUTSIDER_ID)
    assert submit_texts(ilsa, {PROMISE_VALUE: "New"}, GM_ID) is None
    assert ilsa.belief_texts == [DISTRESS_CALL_VALUE, "New"]


@pytest.mark.parametrize(
    "new_text_by_old_text, error_pattern",
    [
        ({PROMISE_VALUE: PROMISE_VALUE}, "how it reads now"),
        ({PROMISE_VALUE: DISTRESS_CALL_VALUE}, "already has"),
        ({None: PROMISE_VALUE}, "already has"),
    ],
)
def test_invalid_change_creates_no_request(ilsa, new_text_by_old_text, error_pattern):
    ilsa.roll_dice("10+4")
    with expect_rule_error(error_pattern):
        submit_texts(ilsa, new_text_by_old_text)


def test_unrestricted_change_applies_before_approval_of_locked_change(ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    ilsa.leave_mission()
    request = submit_texts(ilsa, {DISTRESS_CALL_VALUE: "Locked", PROMISE_VALUE: "Free"})
    assert ilsa.belief_texts == [DISTRESS_CALL_VALUE, "Free"]
    approve_request(GM_ID, request)
    assert ilsa.belief_texts == ["Locked", "Free"]


def test_value_over_limit_requires_approval_once(ilsa):
    request = submit_texts(ilsa, {None: "Third"})
    assert len(ilsa.belief_texts) == 2
    approve_request(GM_ID, request)
    assert submit_texts(ilsa, {None: "Fourth"}) is None
    assert ilsa.belief_texts[2:] == ["Third", "Fourth"]


def test_limit_applies_only_to_additions_of_active_character(ilsa):
    assert submit_texts(ilsa, {None: "Third"}, belief_limit=3) is None
    assert submit_texts(ilsa, {PROMISE_VALUE: "Second"}, belief_limit=1) is None
    ilsa.leave_mission()
    assert submit_texts(ilsa, {None: "Fourth"}, belief_limit=1) is None
    assert ilsa.belief_texts == [DISTRESS_CALL_VALUE, "Second", "Third", "Fourth"]


@pytest.mark.parametrize("is_crossed_out", [False, True], ids=["rewritten", "crossed_out"])
def test_request_expires_if_belief_has_changed(ilsa, is_crossed_out):
    ilsa.roll_dice("10+4")
    request = submit_texts(ilsa, {PROMISE_VALUE: "Requested"})
    if is_crossed_out:
        ilsa.challenge_belief(PROMISE_VALUE)
    else:
        submit_texts(ilsa, {PROMISE_VALUE: "Other"}, GM_ID)
    approve_request(GM_ID, request)
    assert request.status is RequestStatus.EXPIRED and "Requested" not in ilsa.belief_texts


def test_request_expires_if_rating_has_changed(sefa):
    sefa.roll_dice("duty battle")
    request = submit_rating(sefa, "Power", 9)
    beliefs.set_rating(GM_ID, sefa.character, "Power", 3)
    approve_request(GM_ID, request)
    assert (request.status, sefa.character.ratings["Power"]) == (RequestStatus.EXPIRED, 3)


def test_request_expires_if_mission_no_longer_locks_drive(sefa):
    dilemma = sefa.challenge_belief("Duty")
    sefa.leave_mission()
    request = submit_rating(sefa, "Duty", 9)
    answers.veto_answer(GM_ID, dilemma)
    approve_request(GM_ID, request)
    assert (request.status, sefa.character.ratings["Duty"]) == (RequestStatus.EXPIRED, 8)
