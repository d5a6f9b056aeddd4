"""Changes to a character's beliefs. Every change passes `authorize_edit`."""
from enum import Enum, auto

from bot.models import Belief, BeliefEventType, BeliefHistoryEntry, Character, Mission, UserText
from bot.models.missions import CROSSED_OUT_MISSION, list_participations
from bot.models.user_text import EMPTY_TEXT
from bot.rules import limits, permissions, requests, stat_constraints
from bot.rules.errors import RuleError
from bot.rules.matching import Option, resolve_query
from bot.rules.rulesets import get_ruleset
from bot.rules.text import contains_text, normalize_text


class EditKind(Enum):
    ADD_MISSING = auto()
    REWRITE = auto()
    OTHER = auto()


def create_belief_option(belief: Belief) -> Option:
    search_terms = [belief.text, belief.stat] if belief.stat else [belief.text]
    return Option(f"{belief.name}: {belief.text}", f"belief:{belief.id}", search_terms)


def resolve_belief(query: str, candidates: list[Belief], noun: str) -> Belief:
    return resolve_query(query, candidates, create_belief_option, noun)


def find_locking_mission(belief: Belief | None) -> Mission | None:
    """Return the mission in which `belief` was crossed out, if it is still running."""
    mission = CROSSED_OUT_MISSION.get_value(belief) if belief else None
    return mission if mission and mission.is_running else None


def find_controlling_mission(
    character: Character, belief: Belief | None, edit_kind: EditKind
) -> Mission | None:
    """Return the mission whose GM must make this edit, or None if the owner is authorized."""
    if locking_mission := find_locking_mission(belief):
        return locking_mission
    # A crossed-out belief with a stat is excluded, because restoring it is a recovery.
    is_rewrite_due = belief is not None and belief.is_crossed_out and not belief.stat
    if edit_kind is EditKind.ADD_MISSING or (edit_kind is EditKind.REWRITE and is_rewrite_due):
        return None
    for participant in list_participations(character):
        if participant.has_acted:
            return participant.mission
    return None


def find_related_mission(character: Character, belief: Belief | None = None) -> Mission | None:
    """Return the mission under which a change to `belief` is recorded."""
    if locking_mission := find_locking_mission(belief):
        return locking_mission
    if participations := list_participations(character):
        return participations[0].mission
    return CROSSED_OUT_MISSION.get_value(belief) if belief else None


def authorize_edit(
    user_id: int, character: Character, belief: Belief | None, edit_kind: EditKind
) -> None:
    mission = find_controlling_mission(character, belief, edit_kind)
    if mission is None:
        missions = (participant.mission for participant in list_participations(character))
        if not any(permissions.is_gm(joined_mission, user_id) for joined_mission in missions):
            permissions.require_owner(character, user_id, "change that")
    elif not permissions.is_gm(mission, user_id):
        raise RuleError(
            f"Until {character.name}'s {get_ruleset(mission).mission_noun} ends, "
            "only its GM can make that change. Ask them."
        )


def add_belief(user_id: int, character: Character, text: str, stat: str | None = None) -> Belief:
    authorize_edit(user_id, character, None, EditKind.ADD_MISSING)
    if not stat:
        require_unique_text(character, text)
        require_belief_capacity(character, len(character.beliefs) + 1)
    return append_belief(character, text, stat)


def append_belief(character: Character, text: str, stat: str | None) -> Belief:
    """Add a belief without any check. The caller must have called `authorize_edit`."""
    kind = get_ruleset(character).character_belief_kind.name
    belief = Belief(kind=kind, stat=stat, text=character.attribute_belief_text(text))
    character.beliefs.append(belief)
    return belief


def require_belief_capacity(character: Character, belief_count: int) -> None:
    if belief_count > limits.MAX_BELIEFS:
        raise RuleError(
            f"That makes {belief_count} {get_ruleset(character).beliefs_label}, and a sheet has "
            f"room for {limits.MAX_BELIEFS}. Keep those that matter most."
        )


def validate_rewrite(character: Character, belief: Belief, text: str) -> None:
    is_equivalent = normalize_text(text) == normalize_text(belief.text)
    if text == belief.text or (belief.is_crossed_out and is_equivalent):
        raise RuleError(f"That is how it reads now. Word it to show how {character.name} changed.")
    if not belief.stat:
        require_unique_text(character, text, ignored_belief=belief)


def rewrite_belief(user_id: int, character: Character, belief: Belief, text: str) -> None:
    authorize_edit(user_id, character, belief, EditKind.REWRITE)
    validate_rewrite(character, belief, text)
    replace_belief_text(character, belief, text)


def remove_belief(user_id: int, character: Character, belief: Belief) -> None:
    authorize_edit(user_id, character, belief, EditKind.OTHER)
    replace_belief_text(character, belief, "")


def set_rating(user_id: int, character: Character, stat: str, rating: int | None) -> None:
    """Set or clear a rating. A `stat` in `belief_stats` is authorized like its belief."""
    if stat in get_ruleset(character).belief_stats:
        edit_kind = EditKind.OTHER if stat in character.ratings else EditKind.ADD_MISSING
        authorize_edit(user_id, character, character.find_belief(stat), edit_kind)
    ratings = {name: value for name, value in character.ratings.items() if name != stat}
    character.ratings = ratings if rating is None else {**ratings, stat: rating}


def replace_belief_text(
    character: Character, belief: Belief, text: str, situation: UserText = EMPTY_TEXT
) -> None:
    """Set `text`, or remove `belief` if `text` is empty. The caller must authorize the edit."""
    is_recovery = belief.is_crossed_out and belief.stat is not None
    if not text:
        event_type = BeliefEventType.REMOVED
    else:
        event_type = BeliefEventType.RECOVERED if is_recovery else BeliefEventType.REWRITTEN
    mission = find_related_mission(character, belief)
    add_history_entry(character, mission, event_type, belief, situation, new_text=text)
    requests.expire_dilemmas(belief)
    if is_recovery:
        _mark_stat_recovered(character, belief)
    if text:
        belief.text = character.attribute_belief_text(text)
        clear_crossed_out(belief)
    else:
        character.beliefs.remove(belief)


def cross_out_belief(belief: Belief, mission: Mission | None) -> None:
    belief.is_crossed_out = True
    CROSSED_OUT_MISSION.set_value(belief, mission)
    requests.expire_dilemmas(belief)
    if belief.stat and belief.character:
        # A stat that is both required and crossed out would make every roll invalid.
        for participant in list_participations(belief.character):
            stat_constraints.clear_requirement(participant, belief.stat)


def clear_crossed_out(belief: Belief) -> None:
    belief.is_crossed_out = False
    CROSSED_OUT_MISSION.set_value(belief, None)


def add_history_entry(
    character: Character,
    mission: Mission | None,
    event_type: BeliefEventType,
    belief: Belief,
    situation: UserText = EMPTY_TEXT,
    new_text: str = "",
) -> BeliefHistoryEntry:
    """Append to the character's history, all of whose text is attributed to the owner."""
    owner_id = character.owner_id
    entry = BeliefHistoryEntry(
        event_type=event_type,
        belief_name=belief.name,
        text=belief.text.replace_author(owner_id),
        situation=situation.replace_author(owner_id),
        new_text=character.attribute_belief_text(new_text),
    )
    if mission:
        entry.mission_id, entry.mission_title = mission.id, mission.title.replace_author(owner_id)
    character.new_history_entries.append(entry)
    return entry


def _mark_stat_recovered(character: Character, belief: Belief) -> None:
    """Record the recovery in the locking mission, and in each where the character has acted."""
    participants = {
        participant for participant in list_participations(character) if participant.has_acted
    }
    mission = find_locking_mission(belief)
    if locked_participant := mission.find_participant(character) if mission else None:
        participants.add(locked_participant)
    for participant in participants:
        participant.recovered_stats = (*participant.recovered_stats, belief.name)
        requests.expire_recovery_requests(participant, belief.name)


def require_unique_text(
    character: Character, text: str, ignored_belief: Belief | None = None
) -> None:
    other_texts = (belief.text for belief in character.beliefs if belief is not ignored_belief)
    if contains_text(other_texts, text):
        raise RuleError(f"{character.name} already has “{text}”. Write a different one.")
