"""Joining and leaving a mission, and the conditions under which joining needs approval."""
from enum import Enum, auto

from bot.models import (
    ApprovalRequest,
    Character,
    Mission,
    Participant,
    ParticipantStatus,
    RequestStatus,
)
from bot.models.approvals import JoinProposal
from bot.models.missions import list_participations
from bot.models.sheet_changes import SheetDiff
from bot.rules import (
    belief_limits,
    limits,
    permissions,
    pools,
    requests,
    sheet_diffs,
    vacated_seats,
)
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset


class JoinRestriction(Enum):
    """A reason why a character needs a GM's approval to join."""

    FURTHER_CHARACTER = auto()
    REMOVED_BY_GM = auto()
    ERASED_REMOVAL = auto()
    CHANGED_BELIEFS = auto()
    EXTRA_BELIEFS = auto()


def get_join_error(mission: Mission, character: Character) -> str | None:
    """Return the reason why `character` cannot join, or None if they can."""
    ruleset, character_name = get_ruleset(mission), character.name
    if character.ruleset_key != mission.ruleset_key:
        return (
            f"{character_name} was made for {get_ruleset(character).name}, "
            f"and this is {ruleset.name}. Make another with /character create."
        )
    if character.is_npc:
        return f"{character_name} is an NPC, and needs no joining. The GM just rolls for them."
    participations = list_participations(character)
    if any(participant.mission is mission for participant in participations):
        return f"{character_name} is already in this {ruleset.mission_noun}. Try /roll or /suggest."
    if participations:
        return f"{character_name} is playing in another channel. Free them with /mission leave."
    return None


def require_crew_capacity(mission: Mission) -> None:
    if len(mission.crew) >= limits.MAX_CREW_SIZE:
        raise RuleError(
            f"The {get_ruleset(mission).crew_noun} is full, at {limits.MAX_CREW_SIZE}. "
            "Somebody must leave first."
        )


def compute_absence_diff(mission: Mission, character: Character) -> SheetDiff:
    """Return the changes to the sheet since the character, or its predecessor, left `mission`."""
    if details := vacated_seats.find_seat_details(mission, character):
        return SheetDiff(rating_changes=sheet_diffs.list_rating_changes(details.ratings, character))
    participant = mission.find_participant(character)
    return sheet_diffs.compute_diff(participant.departure_sheet if participant else None, character)


def list_join_restrictions(
    mission: Mission, character: Character, belief_limit: int
) -> list[JoinRestriction]:
    participant = mission.find_participant(character)
    # A character that rejoins gains nothing, so only a concurrent one makes it a further one.
    other_participants = mission.crew if participant else mission.participants
    is_further_character = (
        any(
            other.character.owner_id == character.owner_id and not other.character.is_npc
            for other in other_participants
        )
        or vacated_seats.find_seat(mission, character) is not None
    )
    has_changed_beliefs = sheet_diffs.has_belief_changes(
        compute_absence_diff(mission, character), character
    )
    conditions = {
        JoinRestriction.FURTHER_CHARACTER: is_further_character,
        JoinRestriction.REMOVED_BY_GM: _is_owner_removed(mission, character),
        JoinRestriction.ERASED_REMOVAL: not (participant or is_further_character)
        and vacated_seats.has_erased_removal(mission),
        JoinRestriction.CHANGED_BELIEFS: participant
        and participant.has_acted
        and has_changed_beliefs,
        JoinRestriction.EXTRA_BELIEFS: belief_limits.is_over_limit(
            mission, character, belief_limit
        ),
    }
    return [restriction for restriction, is_met in conditions.items() if is_met]


def request_join(
    mission: Mission, character: Character, belief_limit: int
) -> Participant | ApprovalRequest:
    """Join as the character's owner, or return a request if that needs a GM's approval."""
    _require_joinable_character(mission, character)
    if permissions.is_gm(mission, character.owner_id) or not list_join_restrictions(
        mission, character, belief_limit
    ):
        return admit_character(mission, character, belief_limit)
    for request in _list_join_requests(mission, character):
        if isinstance(request.proposal, JoinProposal) and not is_outdated(
            character, request.proposal
        ):
            raise requests.DuplicateRequestError
        requests.close_request(request, RequestStatus.EXPIRED)
    proposal = JoinProposal(sheet=sheet_diffs.create_snapshot(character))
    return requests.create_approval_request(mission, character, proposal)


def is_outdated(character: Character, proposal: JoinProposal) -> bool:
    """Return whether the character's beliefs have changed since the request to join."""
    diff = sheet_diffs.compute_diff(proposal.sheet, character)
    return sheet_diffs.has_belief_changes(diff, character)


def admit_character(mission: Mission, character: Character, belief_limit: int) -> Participant:
    """Join with any restriction lifted."""
    participant = join_mission(mission, character)
    belief_limits.approve_extra_beliefs(mission, character, belief_limit)
    for request in _list_join_requests(mission, character):
        requests.close_request(request, RequestStatus.RESOLVED)
    return participant


def join_mission(mission: Mission, character: Character) -> Participant:
    _require_joinable_character(mission, character)
    participant = mission.find_participant(character) or _create_participant(mission, character)
    participant.departure_sheet, participant.is_removed_by_gm = None, False
    participant.activate_as(ParticipantStatus.CREW)
    return participant


def add_npc(mission: Mission, npc: Character) -> Participant:
    """Create or reactivate the participant that stores an NPC's traits and constraints."""
    participant = mission.find_participant(npc) or Participant(mission=mission, character=npc)
    participant.activate_as(ParticipantStatus.NPC)
    return participant


def leave_mission(participant: Participant, *, is_removed_by_gm: bool = False) -> None:
    permissions.require_active_participant(participant)
    requests.expire_requests(participant.mission, participant.character)
    if participant.status is ParticipantStatus.CREW:
        participant.departure_sheet = sheet_diffs.create_snapshot(participant.character)
        participant.is_removed_by_gm = is_removed_by_gm
    participant.status = ParticipantStatus.LEFT


def _require_joinable_character(mission: Mission, character: Character) -> None:
    permissions.require_running_mission(mission)
    if error := get_join_error(mission, character):
        raise RuleError(error)
    require_crew_capacity(mission)


def _list_join_requests(mission: Mission, character: Character) -> list[ApprovalRequest]:
    return [
        request
        for request in requests.list_pending_approvals(mission)
        if request.character is character and isinstance(request.proposal, JoinProposal)
    ]


def _is_owner_removed(mission: Mission, character: Character) -> bool:
    return any(
        participant.is_removed_by_gm and participant.character.owner_id == character.owner_id
        for participant in mission.participants
    ) or vacated_seats.has_removal(mission, character.owner_id)


def _create_participant(mission: Mission, character: Character) -> Participant:
    seat = vacated_seats.find_seat(mission, character)
    participant = Participant(mission=mission, character=character)
    if seat:
        vacated_seats.occupy_seat(participant, seat)
    else:
        participant.determination = pools.STARTING_DETERMINATION
        mission.threat += pools.THREAT_PER_CHARACTER
    return participant
