"""Storing an imported sheet.

A short history is stored with its sheet. A long one follows in batches, and its draft is consumed
only after the last, so that saving the draft again completes an interrupted import.
"""
from collections import Counter, deque
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from itertools import chain, count
from typing import Iterable, Iterator, NamedTuple

from bot.models import ApprovalRequest, Character
from bot.models.drafts import DraftKind
from bot.repositories.base import NotFoundError
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.service import characters, drafts, history
from bot.service.jobs import Job, run_in_worker
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.compression import decompress_sheet
from bot.sheets.history import (
    BATCH_SIZE,
    History,
    SheetHistoryEntry,
    check_history_size,
    is_history_long,
)
from bot.sheets.sheet import Sheet

_MAX_SUFFIX_LENGTH = len(" (100)")


class SheetDraft(NamedTuple):
    token: str
    sheet: Sheet
    # The character of an interrupted import.
    saved_character_id: int | None


class ImportPlan(NamedTuple):
    # Its sheet has only the latest entries of its history.
    draft: SheetDraft
    should_replace: bool
    # The entries that the character does not have yet.
    new_history: History


async def load_draft(job: Job, token: str) -> SheetDraft:
    def load_sheet_draft(uow: UnitOfWork) -> SheetDraft:
        draft, character_id = drafts.get_draft(uow, DraftKind.SHEET, token), None
        if draft.saved_character_id:
            with suppress(NotFoundError):
                character_id = uow.characters.get_by_id(draft.saved_character_id).id
        return SheetDraft(token, decompress_sheet(draft.content), character_id)

    return await job.read(load_sheet_draft)


async def plan_import(job: Job, draft: SheetDraft, should_replace: bool) -> ImportPlan:
    sheet, character_id = draft.sheet, draft.saved_character_id
    if should_replace and not character_id:
        character = await job.read(lambda uow: uow.characters.find_owned_by_name(sheet.name))
        character_id, should_replace = (character.id, True) if character else (None, False)
    new_history = sheet.history
    if character_id:
        stored_history = await history.load_history(job, character_id)
        new_entries = _subtract_entries(sheet.history, stored_history)
        new_history = await run_in_worker(History.compress_entries, new_entries)
        if new_history and not draft.saved_character_id:
            await run_in_worker(_check_total_size, stored_history, new_history)
    recent_history = await run_in_worker(History.compress_entries, _iterate_latest(sheet.history))
    recent_sheet = sheet.copy(update={"history": recent_history})
    return ImportPlan(draft._replace(sheet=recent_sheet), should_replace, new_history)


def store_sheet(
    uow: UnitOfWork, plan: ImportPlan, is_restored: bool = False
) -> tuple[Character, ApprovalRequest | None]:
    """Store the sheet. If `plan.new_history` is long, `store_long_history` must follow."""
    draft, request = plan.draft, None
    is_long = is_history_long(len(plan.new_history))
    new_history = History() if is_long else plan.new_history
    if not is_long:
        drafts.consume_draft(uow, DraftKind.SHEET, draft.token)
    if draft.saved_character_id:
        character = uow.characters.get_by_id(draft.saved_character_id)
        uow.history.insert_entries(character, new_history)
    elif plan.should_replace:
        character, request = import_replacement_character(uow, draft.sheet, new_history)
    else:
        character = import_new_character(
            uow, draft.sheet.copy(update={"history": new_history}), is_restored
        )
    if is_long:
        drafts.record_saved_character(uow, draft.token, character.id)
    return character, request


async def store_long_history(job: Job, plan: ImportPlan, character_id: int) -> None:
    def insert_batch(uow: UnitOfWork, entries: list[SheetHistoryEntry]) -> None:
        uow.history.insert_entries(uow.characters.get_by_id(character_id), entries)

    if is_history_long(len(plan.new_history)):
        for batch in plan.new_history.iterate_batches():
            await job.write(partial(insert_batch, entries=batch))
        await job.write(lambda uow: drafts.consume_draft(uow, DraftKind.SHEET, plan.draft.token))


def generate_unused_name(uow: UnitOfWork, name: str) -> str:
    """Return `name`, with a numeric suffix if the user already has a character of that name."""
    prefix = name[: limits.NAME.max_length - _MAX_SUFFIX_LENGTH].strip()
    candidates = chain([name], (f"{prefix} ({number})" for number in count(2)))
    return next(
        candidate for candidate in candidates if not uow.characters.find_owned_by_name(candidate)
    )


def import_new_character(uow: UnitOfWork, sheet: Sheet, is_restored: bool = False) -> Character:
    renamed_sheet = sheet.copy(update={"name": generate_unused_name(uow, sheet.name)})
    character = characters.create_character(uow, renamed_sheet, is_restored)
    uow.history.insert_entries(character, sheet.history)
    return character


def import_replacement_character(
    uow: UnitOfWork, sheet: Sheet, new_history: History = History()
) -> tuple[Character, ApprovalRequest | None]:
    """Overwrite the user's character of the same name. `new_history` extends its history."""
    character = uow.characters.find_owned_by_name(sheet.name)
    if character is None:
        raise NotFoundError
    if (character.ruleset_key, character.is_npc) != (sheet.ruleset_key, sheet.is_npc):
        kind = "an NPC" if character.is_npc else "a player character"
        raise RuleError(
            f"Your {character.name} is {kind} for {get_ruleset(character).name}, "
            "and this one is not. Press Save to keep both."
        )
    uow.history.insert_entries(character, new_history)
    return character, characters.overwrite_character(uow, character, sheet)


def _iterate_latest(entries: History) -> Iterator[SheetHistoryEntry]:
    yield from deque(entries, BATCH_SIZE)


def _check_total_size(*parts: History) -> None:
    """Raise RuleError unless the export of these parts together could be imported."""
    total_history = History.concatenate_parts(parts)
    check_history_size(len(total_history), sum(entry.size_bytes for entry in total_history))


def _subtract_entries(
    entries: Iterable[SheetHistoryEntry], stored_entries: Iterable[SheetHistoryEntry]
) -> Iterator[SheetHistoryEntry]:
    """Yield the multiset difference in order, because identical entries can occur twice."""
    remaining_counts = Counter(map(_get_entry_key, stored_entries))
    for entry in entries:
        key = _get_entry_key(entry)
        remaining_counts[key] -= 1
        if remaining_counts[key] < 0:
            yield entry


def _get_entry_key(entry: SheetHistoryEntry) -> bytes:
    """Return a digest, to save memory. It omits `private_keys`, which can vary by export."""
    return blake2b(repr((entry.event_type, entry.texts)).encode(), digest_size=16).digest()
