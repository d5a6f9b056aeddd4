"""Creating, editing and deleting characters."""
from typing import Mapping

from bot.events.base import Event
from bot.events.characters import CharacterCreated, CharacterDeleted, SheetEdited
from bot.models import ApprovalRequest, Character, Mission
from bot.models.missions import list_participations
from bot.repositories.characters import SearchScope
from bot.repositories.erasure import NO_PROGRESS, Progress
from bot.rules import beliefs, limits, permissions, sheet_diffs, vacated_seats
from bot.rules.errors import RuleError
from bot.rules.matching import create_plain_option, resolve_query
from bot.rules.rulesets import get_ruleset
from bot.rules.rulesets.schema import Ruleset
from bot.rules.text import normalize_text
from bot.service import approvals, resolvers
from bot.service.cards import create_card_key
from bot.service.unit_of_work import ActionResult, UnitOfWork
from bot.sheets import fields
from bot.sheets.fields import FieldValue
from bot.sheets.history import History, is_history_long
from bot.sheets.sheet import Sheet, create_sheet
from bot.sheets.update import apply_sheet


def resolve_owned_character(uow: UnitOfWork, query: str | None, action: str) -> Character:
    character = resolvers.resolve_character(uow, query, SearchScope.OWNED)
    permissions.require_owner(character, uow.user_id, action)
    return character


def get_editable_character(uow: UnitOfWork, character_id: int) -> Character:
    character = uow.characters.get_by_id(character_id)
    permissions.require_owner(character, uow.user_id, "edit this sheet")
    return character


def require_creatable_character(uow: UnitOfWork, name: str) -> None:
    _require_unused_name(uow, name)
    if uow.characters.count_owned() >= limits.MAX_CHARACTERS_PER_USER:
        raise RuleError(
            f"You have {limits.MAX_CHARACTERS_PER_USER} characters in this server, which is the "
            "limit. Make room with /character delete."
        )


def parse_new_sheet(ruleset: Ruleset, is_npc: bool, values: Mapping[str, FieldValue]) -> Sheet:
    sheet = fields.apply_fields(Sheet(name="", ruleset_key=ruleset.key, is_npc=is_npc), values)
    if not sheet.beliefs and not any(stat in sheet.ratings for stat in ruleset.belief_stats):
        raise RuleError(f"{ruleset.beliefs_label} is empty. Write at least one line there.")
    return sheet


def insert_character(uow: UnitOfWork, sheet: Sheet) -> Character:
    """Store a new character without recording an event. This cannot be undone."""
    require_creatable_character(uow, sheet.name)
    guild = uow.get_or_create_guild()
    character = Character(
        guild_id=guild.id,
        owner_id=uow.user_id,
        ruleset_key=sheet.ruleset_key,
        is_npc=sheet.is_npc,
        beliefs=[],
    )
    apply_sheet(uow.user_id, character, sheet, guild.belief_limit)
    uow.add_model(character)
    uow.flush_without_undo()
    return character


def create_character(uow: UnitOfWork, sheet: Sheet, is_restored: bool = False) -> Character:
    character = insert_character(uow, sheet)
    event = CharacterCreated(character_name=character.attributed_name, is_restored=is_restored)
    uow.record_event(event, character=character, is_secret=character.is_npc)
    return character


def edit_character(
    uow: UnitOfWork, character: Character, values: Mapping[str, FieldValue]
) -> ApprovalRequest | None:
    return overwrite_character(uow, character, fields.apply_fields(create_sheet(character), values))


def set_rating(
    uow: UnitOfWork, character_query: str, stat_query: str, rating: int
) -> tuple[Character, ApprovalRequest | None]:
    """Set one rating, as the character's owner or as a GM of its running mission."""
    character = resolvers.resolve_character(uow, character_query, SearchScope.MANAGED)
    missions = (participant.mission for participant in list_participations(character))
    if not any(permissions.is_gm(mission, uow.user_id) for mission in missions):
        permissions.require_owner(
            character, uow.user_id, "change that, outside a game that you run"
        )
    stat = resolve_query(
        stat_query, get_ruleset(character).stat_names, create_plain_option, "rating"
    )
    if character.ratings.get(stat) == rating:
        raise RuleError(f"{character.name}'s {stat} is already {rating}. Give another rating.")
    sheet = create_sheet(character).copy(update={"ratings": {**character.ratings, stat: rating}})
    return character, overwrite_character(uow, character, sheet)


def overwrite_character(
    uow: UnitOfWork, character: Character, sheet: Sheet
) -> ApprovalRequest | None:
    """Apply `sheet`, and return a request for the changes that need a GM's approval, if any."""
    if normalize_text(sheet.name) != character.normalized_name:
        _require_unused_name(uow, sheet.name)
    old_sheet = sheet_diffs.create_snapshot(character)
    active_missions = [participant.mission for participant in list_participations(character)]
    locking_missions = list(filter(None, map(beliefs.find_locking_mission, character.beliefs)))
    request = apply_sheet(uow.user_id, character, sheet, uow.get_guild().belief_limit)
    diff = sheet_diffs.compute_diff(old_sheet, character)
    uow.stale_board_ids.update(mission.id for mission in active_missions)
    if request:
        # An action has one journal entry, which the active mission's log must contain.
        if active_missions and request.mission not in active_missions and not diff.is_empty:
            raise RuleError("Those changes concern different tables. Make one at a time.")
        approvals.record_request(uow, uow.add_model(request), applied_diff=diff)
        return request
    if not sheet_diffs.has_belief_changes(diff, character):
        locking_missions = []
    mission = None if diff.is_empty else next(iter(active_missions + locking_missions), None)
    event = SheetEdited(character_name=character.attributed_name, diff=diff)
    record_sheet_event(uow, event, character, mission)
    return None


def require_deletable_character(uow: UnitOfWork, character: Character) -> None:
    permissions.require_owner(character, uow.user_id, "delete them")
    if list_participations(character):
        mission_noun = get_ruleset(character).mission_noun
        raise RuleError(
            f"{character.name} is in a running {mission_noun}. Use /mission leave first."
        )
    for belief in character.beliefs:
        mission = beliefs.find_locking_mission(belief)
        if mission and not permissions.is_gm(mission, uow.user_id):
            raise RuleError(
                f"“{belief.text}” was crossed out in a running game. "
                f"{character.name} can be deleted once that ends, or its GM restores the belief."
            )


def require_current_copy(uow: UnitOfWork, character: Character, sheet: Sheet) -> None:
    """Raise RuleError if `character` has changed since an earlier transaction read `sheet`."""
    has_same_fields = create_sheet(character) == sheet.copy(update={"history": History()})
    if not has_same_fields or uow.history.count_for_character(character) != len(sheet.history):
        raise RuleError(f"{character.name} changed just now, and was not deleted. Try again.")


def delete_character(
    uow: UnitOfWork, character: Character, progress: Progress = NO_PROGRESS
) -> ActionResult:
    """Delete the character. A long history is left to `erasure.delete_tombstones`."""
    require_deletable_character(uow, character)
    if not character.is_npc:
        for participant in uow.participants.list_departed(character):
            vacated_seats.vacate_seat(participant)
    _mark_requests_stale(uow, character)
    uow.flush_without_undo()
    is_long = is_history_long(uow.history.count_for_character(character))
    uow.erasure.delete_character(character, progress, should_leave_tombstone=is_long)
    event = CharacterDeleted(character_name=character.attributed_name)
    return uow.record_event(event, character=character, is_secret=character.is_npc)


def record_sheet_event(
    uow: UnitOfWork, event: Event, character: Character, mission: Mission | None = None
) -> ActionResult:
    """Record a change to a sheet: under `mission` only if it is running, and secret for an NPC."""
    if not list_participations(character):
        _mark_requests_stale(uow, character)
    running_mission = mission if mission and mission.is_running else None
    return uow.record_event(event, running_mission, character, is_secret=character.is_npc)


def _mark_requests_stale(uow: UnitOfWork, character: Character) -> None:
    """A request to join displays the sheet, and the board lists that request."""
    for request in uow.approvals.list_pending_for_character(character):
        uow.stale_cards.add(create_card_key(request))
        uow.stale_board_ids.add(request.mission_id)


def _require_unused_name(uow: UnitOfWork, name: str) -> None:
    if existing_character := uow.characters.find_owned_by_name(name):
        raise RuleError(
            f"You already have a character named {existing_character.name}. Choose another name."
        )
