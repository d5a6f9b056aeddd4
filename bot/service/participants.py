"""Joining and leaving missions."""
from bot.events.missions import CharacterLeft
from bot.models import ApprovalRequest, Character, Mission, Participant
from bot.models.missions import list_participations
from bot.repositories.characters import SearchScope
from bot.rules import participants, permissions
from bot.rules.errors import RuleError
from bot.service import approvals, resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork


def list_joinable_characters(uow: UnitOfWork, mission: Mission) -> list[Character]:
    """Return the user's characters that can join. An empty list means that one must be created."""
    permissions.require_running_mission(mission)
    owned_characters = _list_owned_characters_for_ruleset(uow, mission)
    joinable_characters = [
        character
        for character in owned_characters
        if not participants.get_join_error(mission, character)
    ]
    joined_characters = [
        member.character for member in mission.crew if member.character in owned_characters
    ]
    if joined_characters and not joinable_characters:
        raise RuleError(participants.get_join_error(mission, joined_characters[0]))
    participants.require_crew_capacity(mission)
    return joinable_characters


def list_characters_in_other_missions(uow: UnitOfWork, mission: Mission) -> list[Character]:
    return [
        character
        for character in _list_owned_characters_for_ruleset(uow, mission)
        if not character.is_npc and list_participations(character)
    ]


def join_mission(uow: UnitOfWork, mission: Mission, character: Character) -> ApprovalRequest | None:
    """Join, or return a request if that needs a GM's approval."""
    permissions.require_owner(character, uow.user_id, "seat them")
    event = approvals.create_join_event(mission, character)
    belief_limit = uow.get_guild().belief_limit
    participant_or_request = participants.request_join(mission, character, belief_limit)
    uow.add_model(participant_or_request)
    if isinstance(participant_or_request, ApprovalRequest):
        approvals.record_request(uow, participant_or_request)
        return participant_or_request
    uow.record_event(event, mission, character)
    return None


def list_removable_participations(uow: UnitOfWork, character: Character) -> list[Participant]:
    is_owner = character.owner_id == uow.user_id
    return [
        participant
        for participant in list_participations(character)
        if is_owner or permissions.is_gm(participant.mission, uow.user_id)
    ]


def leave_mission(uow: UnitOfWork, query: str | None) -> ActionResult:
    """Accept any channel, because the user may have lost access to the mission's channel."""
    character = _resolve_leaving_character(uow, query)
    participations = list_removable_participations(uow, character)
    if not participations:
        if character.owner_id != uow.user_id:
            raise RuleError(f"Only {character.name}'s player or GM can unseat them. Ask them.")
        raise RuleError(f"{character.name} is at no table. /mission join takes a seat.")
    participant = min(
        participations, key=lambda candidate: not uow.is_in_mission(candidate.mission)
    )
    is_removed_by_gm = character.owner_id != uow.user_id
    participants.leave_mission(participant, is_removed_by_gm=is_removed_by_gm)
    mission = participant.mission
    event = CharacterLeft(
        character_name=character.attributed_name,
        mission_title=mission.title,
        is_removed_by_gm=is_removed_by_gm,
    )
    return uow.record_event(event, mission, character, is_secret=character.is_npc)


def _resolve_leaving_character(uow: UnitOfWork, query: str | None) -> Character:
    if query is not None:
        return resolvers.resolve_character(uow, query, SearchScope.MANAGED)
    candidates = [participant.character for participant in uow.participants.list_owned_crew()]
    candidates = candidates or list(filter(list_participations, uow.characters.list_owned()))
    if not candidates:
        raise RuleError("You have no character at any table. /mission join takes a seat.")
    return resolvers.select_only_character(candidates)


def _list_owned_characters_for_ruleset(uow: UnitOfWork, mission: Mission) -> list[Character]:
    owned_characters = uow.characters.list_owned()
    return [
        character for character in owned_characters if character.ruleset_key == mission.ruleset_key
    ]
