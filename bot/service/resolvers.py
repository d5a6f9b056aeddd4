"""Resolving the mission, character or participant from a command's options or defaults."""
from typing import Sequence

from bot.models import Character, Mission, Participant
from bot.repositories.characters import OPTION_VALUE_PREFIX, SearchScope
from bot.rules import permissions
from bot.rules.errors import RuleError
from bot.rules.matching import Option, resolve_query
from bot.rules.participants import add_npc
from bot.rules.rulesets import get_ruleset, get_ruleset_or_default
from bot.rules.rulesets.schema import Ruleset
from bot.rules.text import format_list, normalize_text
from bot.service.unit_of_work import UnitOfWork


def get_channel_ruleset(uow: UnitOfWork) -> Ruleset:
    return get_ruleset_or_default(uow.missions.find_latest())


def get_running_mission(uow: UnitOfWork) -> Mission:
    mission = uow.missions.find_running()
    if mission is None:
        mission_noun = get_channel_ruleset(uow).mission_noun
        raise RuleError(f"No {mission_noun} is running here. Start one with /mission start.")
    return mission


def get_mission_as_gm(uow: UnitOfWork, action: str) -> Mission:
    mission = get_running_mission(uow)
    permissions.require_gm(mission, uow.user_id, action)
    return mission


def create_character_option(character: Character) -> Option:
    return Option(character.name, f"{OPTION_VALUE_PREFIX}{character.id}", [character.name])


def resolve_character(
    uow: UnitOfWork, query: str | None, preferred_scope: SearchScope = SearchScope.VISIBLE
) -> Character:
    """Resolve any visible character. `preferred_scope` is searched first, but is not enforced."""
    if query is None:
        return _get_default_character(uow)
    candidates = (
        uow.characters.search_by_name(query, preferred_scope)
        or uow.characters.search_by_name(query, SearchScope.VISIBLE)
        or uow.characters.search_by_name("", preferred_scope)
    )
    return resolve_query(query, candidates, create_character_option, "character")


def list_user_characters(uow: UnitOfWork, user_id: int) -> list[Character]:
    """Return the player characters of `user_id`: those in the running mission, or else all."""
    characters, mission = (
        uow.characters.list_player_characters(user_id),
        uow.missions.find_running(),
    )
    crew = [member.character for member in mission.crew] if mission else []
    return [character for character in characters if character in crew] or characters


def search_mission_characters(
    uow: UnitOfWork, query: str
) -> tuple[Mission | None, list[Character]]:
    """Return the running mission, and its crew that match `query`, plus NPCs for a GM."""
    participants = uow.participants.search_by_name(query)
    mission = participants[0].mission if participants else uow.missions.find_running()
    return mission, list_characters_with_npcs(uow, mission, participants, query) if mission else []


def resolve_participant(uow: UnitOfWork, query: str | None) -> Participant:
    """Resolve a character in the running mission. With no `query`, it is the user's own."""
    if query is None:
        participant = find_default_participant(uow)
        if participant is None:
            raise create_no_participant_error(uow, get_running_mission(uow))
        return participant
    participants = uow.participants.search_with_beliefs(query)
    mission = participants[0].mission if participants else get_running_mission(uow)
    participants_by_character = {participant.character: participant for participant in participants}
    candidates = list(participants_by_character)
    options = map(create_character_option, candidates)
    if not any(option.matches_exactly(normalize_text(query)) for option in options):
        candidates = list_characters_with_npcs(uow, mission, participants, query)
        candidates = candidates or search_mission_characters(uow, "")[1]
    noun = f"one in the {get_ruleset(mission).crew_noun}"
    character = resolve_query(query, candidates, create_character_option, noun)
    return participants_by_character.get(character) or get_participant(
        uow, mission.id, character.id
    )


def find_default_participant(uow: UnitOfWork) -> Participant | None:
    """Return the user's crew member in the running mission. Raise RuleError if ambiguous."""
    participants = uow.participants.list_owned_crew()
    require_unambiguous_character([participant.character for participant in participants])
    return participants[0] if participants else None


def get_participant(uow: UnitOfWork, mission_id: int, character_id: int) -> Participant:
    """Return a participant by ids. A GM's NPC becomes a participant on first use."""
    participant = uow.participants.find_by_ids(mission_id, character_id)
    if participant:
        permissions.require_running_mission(participant.mission)
        return participant
    mission = uow.missions.get_by_id(mission_id)
    character = uow.characters.get_by_id(character_id)
    permissions.require_running_mission(mission)
    if character not in search_available_npcs(
        uow, mission, create_character_option(character).value
    ):
        raise RuleError(f"{character.name} is not at this table. They can come with /mission join.")
    return uow.add_model(add_npc(mission, character))


def search_available_npcs(uow: UnitOfWork, mission: Mission, query: str = "") -> list[Character]:
    """Return the user's own NPCs that they can use in `mission`."""
    if not permissions.is_gm(mission, uow.user_id):
        return []
    return uow.characters.search_owned_npcs(query, mission.ruleset_key)


def list_characters_with_npcs(
    uow: UnitOfWork, mission: Mission, participants: Sequence[Participant], query: str = ""
) -> list[Character]:
    """Return the characters of `participants`, followed by the available NPCs that match."""
    characters = [participant.character for participant in participants]
    return list(dict.fromkeys(characters + search_available_npcs(uow, mission, query)))


def list_controlled_characters(uow: UnitOfWork, mission: Mission) -> list[Character]:
    """Return the characters that the user can act for: their own crew first, and NPCs last."""
    participants = [
        participant
        for participant in mission.active_participants
        if permissions.can_control(participant, uow.user_id)
    ]
    return sorted(
        list_characters_with_npcs(uow, mission, participants),
        key=lambda character: (character.is_npc, character.owner_id != uow.user_id),
    )


def create_no_participant_error(uow: UnitOfWork, mission: Mission, suffix: str = "") -> RuleError:
    is_gm = permissions.is_gm(mission, uow.user_id)
    advice = "Name someone under character." if is_gm else "Take a seat with /mission join."
    mission_noun = get_ruleset(mission).mission_noun
    return RuleError(f"You have no character in this {mission_noun}. {advice}{suffix}")


def select_only_character(characters: Sequence[Character]) -> Character:
    """Return the only player character of a non-empty sequence, or else its only NPC."""
    candidates = [character for character in characters if not character.is_npc] or characters
    require_unambiguous_character(candidates)
    return candidates[0]


def require_unambiguous_character(characters: Sequence[Character]) -> None:
    if len(characters) > 1:
        character_names = format_list(character.name for character in characters)
        raise RuleError(f"Which character: {character_names}? Name one under character.")


def _get_default_character(uow: UnitOfWork) -> Character:
    crew = [participant.character for participant in uow.participants.list_owned_crew()]
    if characters := crew or uow.characters.list_owned():
        return select_only_character(characters)
    mission = uow.missions.find_running()
    if mission and permissions.is_gm(mission, uow.user_id):
        raise create_no_participant_error(uow, mission)
    raise RuleError("You have no character in this server. Make one with /character create.")
