"""Undoing any action, by reverting the row changes in its journal entry."""
from typing import Iterator

from bot.events.administration import ActionUndone, CharacterInvited, UndoSkipped
from bot.events.base import Event, parse_event
from bot.events.descriptions import describe_event
from bot.events.missions import CharacterLeft, JoinRequestUpdated
from bot.models import (
    ApprovalRequest,
    Belief,
    Character,
    Dilemma,
    JournalEntry,
    Mission,
    RequestStatus,
    Roll,
    Spend,
    TaskCall,
)
from bot.models.dilemmas import UNANSWERED_DILEMMAS
from bot.models.missions import list_participations
from bot.models.sheet_changes import SheetSnapshot
from bot.repositories.erasure_steps import TOMBSTONE_OWNER_ID
from bot.repositories.row_changes import RevertError, RowChange
from bot.rules import beliefs, limits, permissions, requests, sheet_diffs
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.text import normalize_text, truncate_text
from bot.service import resolvers
from bot.service.cards import CARD_MODELS, CardModel, find_card_model, list_stale_cards
from bot.service.undo_conflicts import describe_conflict
from bot.service.unit_of_work import ActionResult, UnitOfWork, extract_resource_changes

_DISPLAYED_COLUMNS = {"status", "is_vetoed", "dice", "assists", "difficulty"}
# What a leave sets on the participant, and on the requests that it expires.
_DEPARTURE_COLUMNS = {"status", "departure_sheet", "belief_id"}


class UndoBlockedError(RuleError):
    """The latest action cannot be undone. The GM can skip it to undo earlier ones."""

    def __init__(self, mission_id: int, entry_id: int, description: str, reason: str) -> None:
        super().__init__(
            f"“{truncate_text(description, 300)}” cannot be undone: {reason}. "
            "Skip it to undo earlier actions."
        )
        self.mission_id, self.entry_id = mission_id, entry_id


def undo_action(uow: UnitOfWork) -> tuple[ActionResult, list[CardModel]]:
    """Undo the latest action, and also return the models whose messages must be posted again."""
    mission = resolvers.get_mission_as_gm(uow, "undo")
    entry = _get_latest_undoable_entry(uow, mission)
    mission_id, entry_id = mission.id, entry.id
    event = parse_event(entry.event_type, entry.payload)
    changes = [RowChange(**change) for change in entry.undo_data]
    changes = [change for change in changes if not _is_row_erased(uow, change)]
    character = _find_character(uow, entry)
    # Reseating would give the GM power over a character without its owner's act.
    if character and _is_departure(event):
        if entry.user_id == character.owner_id != uow.user_id:
            return _invite_character(uow, mission, character, entry), []
    if reason := _revert_changes(uow, mission, character, changes):
        raise UndoBlockedError(mission_id, entry_id, describe_event(event), reason)
    entry.undo_data, entry.is_undone = None, True
    inverse_changes = [
        change._replace(before=change.after, after=change.before) for change in changes
    ]
    uow.stale_cards |= list_stale_cards(uow.row_changes, inverse_changes)
    result = uow.record_event(
        ActionUndone(undone_event=event),
        mission,
        character,
        is_undoable=False,
        is_secret=entry.is_secret,
        subject_user_id=entry.subject_user_id,
        resource_changes=tuple(extract_resource_changes(inverse_changes)),
    )
    return result, _list_models_to_repost(uow, changes)


def get_undo_channel_id(uow: UnitOfWork) -> int:
    """Return the channel of the action that `undo_action` would undo."""
    mission = resolvers.get_mission_as_gm(uow, "undo")
    return _get_latest_undoable_entry(uow, mission).channel_id or uow.actor.channel_id


def skip_action(uow: UnitOfWork, mission_id: int, entry_id: int) -> ActionResult:
    mission = uow.missions.get_by_id(mission_id)
    permissions.require_gm(mission, uow.user_id, "undo")
    entry = _get_latest_undoable_entry(uow, mission)
    if entry.id != entry_id:
        raise RuleError("That is no longer the latest action. Use /undo again.")
    return _skip_entry(uow, mission, entry)


def _skip_entry(uow: UnitOfWork, mission: Mission, entry: JournalEntry) -> ActionResult:
    entry.undo_data = None
    return uow.record_event(UndoSkipped(), mission, is_undoable=False)


def _is_row_erased(uow: UnitOfWork, change: RowChange) -> bool:
    """Another user's action can have changed a character's roll or call before its deletion."""
    return (
        change.table in (Roll.__tablename__, TaskCall.__tablename__)
        and change.after is not None
        and find_card_model(uow.row_changes, change.table, change.row_id) is None
    )


def _is_departure(event: Event) -> bool:
    is_withdrawal = (
        isinstance(event, JoinRequestUpdated) and event.status is RequestStatus.WITHDRAWN
    )
    return is_withdrawal or isinstance(event, CharacterLeft)


def _invite_character(
    uow: UnitOfWork, mission: Mission, character: Character, entry: JournalEntry
) -> ActionResult:
    """Skip `entry`, the owner's departure, and invite the character unless it needs no joining."""
    if character.is_npc or any(member.character is character for member in mission.crew):
        return _skip_entry(uow, mission, entry)
    entry.undo_data = None
    event = CharacterInvited(character_name=character.attributed_name)
    return uow.record_event(event, mission, character, is_undoable=False)


def _find_character(uow: UnitOfWork, entry: JournalEntry) -> Character | None:
    character = uow.row_changes.find_row(Character, entry.character_id or 0)
    return character if character and character.owner_id != TOMBSTONE_OWNER_ID else None


def _get_latest_undoable_entry(uow: UnitOfWork, mission: Mission) -> JournalEntry:
    entry = uow.journal.find_latest_undoable_entry(mission.id)
    if entry is None:
        raise RuleError("There is nothing to undo. Starting, ending and naming GMs always stand.")
    return entry


def _revert_changes(
    uow: UnitOfWork, mission: Mission, character: Character | None, changes: list[RowChange]
) -> str | None:
    """Revert `changes`, and return the reason why the transaction must be rolled back, or None."""
    if character and all(other.character is not character for other in mission.active_participants):
        changes = _ignore_departure(changes)
    try:
        uow.row_changes.revert_changes(changes)
    except RevertError as error:
        return describe_conflict(error)
    return next(_find_rule_violations(mission, character, changes), None)


def _ignore_departure(changes: list[RowChange]) -> list[RowChange]:
    """Let an undo delete the rows that a later leave has closed, because that leave can stand."""
    # Undoing an approved join reopens its request, with which the GM could reseat the character.
    if any(change.table == ApprovalRequest.__tablename__ and change.before for change in changes):
        return changes
    return [
        change._replace(
            after={
                name: value
                for name, value in change.after.items()
                if name not in _DEPARTURE_COLUMNS
            }
        )
        if change.after and not change.before
        else change
        for change in changes
    ]


def _find_rule_violations(
    mission: Mission, character: Character | None, changes: list[RowChange]
) -> Iterator[str]:
    """Check the rules that no database constraint enforces."""
    table_names = {change.table for change in changes}
    if len(mission.crew) > limits.MAX_CREW_SIZE:
        yield f"the {get_ruleset(mission).crew_noun} is full"
    if Belief.__tablename__ in table_names and len(mission.directives) > limits.MAX_DIRECTIVES:
        yield "there would be too many Directives"
    if character and table_names & {Belief.__tablename__, Character.__tablename__}:
        yield from _find_sheet_violations(mission, character, changes)
    if character and any(_is_sheet_changed_since_leaving(character, change) for change in changes):
        yield "the sheet has changed since"
    if any(map(requests.is_stale, requests.list_pending_requests(mission))):
        yield "it would reopen a card whose character has left, or whose words have changed"


def _find_sheet_violations(
    mission: Mission, character: Character, changes: list[RowChange]
) -> Iterator[str]:
    character_name, ruleset = character.name, get_ruleset(character)
    missions = {participant.mission for participant in list_participations(character)}
    if not character.is_npc and missions - {mission}:
        yield f"{character_name} now plays at another table"
    for belief in character.beliefs:
        if any(_affects_belief(change, belief) for change in changes):
            if beliefs.find_locking_mission(belief) not in (None, mission):
                yield f"“{belief.text}” has been crossed out at another table"
            if any(map(requests.is_stale, UNANSWERED_DILEMMAS.get_value(belief))):
                yield f"{character_name} has an open dilemma on that"
    belief_keys = [belief.stat or normalize_text(belief.text) for belief in character.beliefs]
    if len(belief_keys) > limits.MAX_BELIEFS or len(set(belief_keys)) < len(belief_keys):
        yield f"{character_name} has other {ruleset.beliefs_label} now"


def _is_sheet_changed_since_leaving(character: Character, change: RowChange) -> bool:
    departure_sheet = (change.after or {}).get("departure_sheet")
    old_sheet = SheetSnapshot.parse_obj(departure_sheet) if departure_sheet else None
    return not sheet_diffs.compute_diff(old_sheet, character).is_empty


def _affects_belief(change: RowChange, belief: Belief) -> bool:
    """Return whether `change` modified the belief or the rating of its stat."""
    if change.table == Character.__tablename__ and change.before and change.after:
        before, after = (values.get("ratings", {}) for values in (change.before, change.after))
        return bool(before.get(belief.stat) != after.get(belief.stat))
    return (change.table, change.row_id) == (Belief.__tablename__, belief.id)


def _list_models_to_repost(uow: UnitOfWork, changes: list[RowChange]) -> list[CardModel]:
    models = [
        find_card_model(uow.row_changes, change.table, change.row_id)
        for change in changes
        if change.table in CARD_MODELS and _DISPLAYED_COLUMNS & set(change.before or ())
    ]
    return [
        model
        for model in models
        if isinstance(model, Roll)
        or (isinstance(model, Spend) and not (model.roll and model.roll in models))
        or (isinstance(model, (Dilemma, ApprovalRequest, TaskCall)) and model.status.is_pending)
    ]
