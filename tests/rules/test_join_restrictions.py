"""The conditions under which joining a mission requires a GM's approval."""
import pytest

from bot.models import ApprovalRequest, Effect, RequestStatus
from bot.rules import beliefs, limits, participants, requests, vacated_seats
from bot.rules.participants import JoinRestriction
from bot.rules.rulesets import STA
from tests.rules.conftest import STA_RATINGS, VALUES
from tests.rules.helpers import (
    BELIEF_LIMIT,
    GM_ID,
    approve_request,
    create_character,
    create_mission,
    expect_rule_error,
)
from tools.sample_data import PROMISE_VALUE

FOUR_VALUES = [*VALUES, (None, "Third"), (None, "Fourth")]


def create_sta_character(belief_pairs=VALUES, **column_values):
    return create_character(STA, "Maren", STA_RATINGS, belief_pairs, **column_values)


def list_restrictions(mission, character):
    return participants.list_join_restrictions(mission, character, BELIEF_LIMIT)


def request_join(mission, character):
    return participants.request_join(mission, character, BELIEF_LIMIT)


def delete_participant(participant):
    vacated_seats.vacate_seat(participant)
    participant.mission.participants.remove(participant)


def test_first_character_joins_and_rejoins_without_approval(mission, ilsa):
    assert list_restrictions(mission, create_sta_character()) == []
    ilsa.roll_dice("10+4")
    ilsa.leave_mission()
    beliefs.set_rating(ilsa.user_id, ilsa.character, "Daring", 12)
    assert request_join(mission, ilsa.character) is ilsa.participant


@pytest.mark.parametrize("has_first_left", [False, True])
def test_further_character_requires_approval(mission, ilsa, has_first_left):
    if has_first_left:
        ilsa.leave_mission()
    character = create_sta_character(owner_id=ilsa.user_id)
    assert list_restrictions(mission, character) == [JoinRestriction.FURTHER_CHARACTER]
    request = request_join(mission, character)
    with expect_rule_error("GM"):
        approve_request(ilsa.user_id, request)
    assert (mission.find_participant(character), mission.threat) == (None, 2)
    approve_request(GM_ID, request)
    assert (mission.find_participant(character).determination, mission.threat) == (1, 4)


def test_gm_characters_require_no_approval(mission):
    for _ in range(2):
        request_join(mission, create_sta_character(FOUR_VALUES, owner_id=GM_ID))
    assert len(mission.crew) == 2


def test_removed_player_requires_approval_once(mission, ilsa):
    participants.leave_mission(ilsa.participant, is_removed_by_gm=True)
    assert list_restrictions(mission, ilsa.character) == [JoinRestriction.REMOVED_BY_GM]
    approve_request(GM_ID, request_join(mission, ilsa.character))
    ilsa.leave_mission()
    assert list_restrictions(mission, ilsa.character) == []


def test_removal_persists_after_deletion_of_removed_character(mission, ilsa):
    ilsa.leave_mission()
    participant = participants.join_mission(mission, create_sta_character(owner_id=ilsa.user_id))
    participants.leave_mission(participant, is_removed_by_gm=True)
    delete_participant(participant)
    assert list_restrictions(mission, ilsa.character) == [JoinRestriction.REMOVED_BY_GM]


def test_successor_of_deleted_character_inherits_determination(mission, ilsa):
    ilsa.spend_point(Effect.SET_DIE, PROMISE_VALUE)
    ilsa.leave_mission()
    delete_participant(ilsa.participant)
    approve_request(GM_ID, request_join(mission, create_sta_character(owner_id=ilsa.user_id)))
    [successor] = mission.crew
    assert (successor.determination, successor.has_acted, mission.threat) == (0, True, 2)
    assert mission.vacated_seats == ()


@pytest.mark.parametrize(
    "has_acted, expected_restrictions", [(False, []), (True, [JoinRestriction.CHANGED_BELIEFS])]
)
def test_drive_change_during_absence_requires_approval_after_acting(
    dune_mission, sefa, has_acted, expected_restrictions
):
    sefa.participant.has_acted = has_acted
    sefa.leave_mission()
    beliefs.set_rating(sefa.user_id, sefa.character, "Power", 9)
    assert list_restrictions(dune_mission, sefa.character) == expected_restrictions


def test_extra_values_require_approval_once_per_channel():
    character = create_sta_character(FOUR_VALUES)
    mission, next_mission, other_mission = (create_mission(STA) for _ in range(3))
    mission.channel_id, next_mission.channel_id, other_mission.channel_id = 10, 10, 20
    approve_request(GM_ID, request_join(mission, character))
    assert list_restrictions(next_mission, character) == []
    assert list_restrictions(other_mission, character) == [JoinRestriction.EXTRA_BELIEFS]


def test_pending_requests_are_unique_and_limited_per_user(mission, ilsa):
    pending_requests = [
        request_join(mission, create_sta_character(owner_id=ilsa.user_id))
        for _ in range(limits.MAX_PENDING_APPROVALS_PER_USER)
    ]
    with expect_rule_error("already asked"):
        request_join(mission, pending_requests[0].character)
    with expect_rule_error("which is the limit"):
        request_join(mission, create_sta_character(owner_id=ilsa.user_id))
    requests.withdraw_request(ilsa.user_id, pending_requests[0])
    assert isinstance(request_join(mission, pending_requests[0].character), ApprovalRequest)


def test_direct_join_resolves_pending_request(mission):
    character = create_sta_character(FOUR_VALUES)
    request = request_join(mission, character)
    participants.request_join(mission, character, belief_limit=4)
    assert request.status is RequestStatus.RESOLVED
