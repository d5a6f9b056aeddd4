"""Reading a mission's log and recap, and a character's history."""
from collections import Counter
from typing import AsyncIterator, NamedTuple

from bot.models import Belief, BeliefEventType, Character, Mission, UserText
from bot.repositories.history import HistoryByCharacterId
from bot.repositories.journal import LogEntry
from bot.rules import permissions
from bot.rules.errors import RuleError
from bot.rules.privacy import Audience
from bot.service.jobs import Job, run_in_worker
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.history import History, SheetHistoryEntry

# Greater than every entry id. It appears in posted custom ids.
FIRST_PAGE_CURSOR = 2**62
LOG_PAGE_SIZE = 15
# Only the latest history entries are displayed. Exports contain all of them.
MAX_RECAP_ENTRIES = 200
MAX_DISPLAYED_HISTORY_ENTRIES = 1000


class Recap(NamedTuple):
    mission: Mission
    audience: Audience
    history: HistoryByCharacterId
    # Includes the entries that `history` omits.
    history_counts: Counter[BeliefEventType]
    crossed_out_beliefs: list[Belief]
    # By participant id: the number of spends that each belief supported.
    spend_counts: dict[int, Counter[UserText]]


class CharacterArc(NamedTuple):
    character: Character
    latest_entries: list[SheetHistoryEntry]
    entry_count: int


def get_readable_mission(uow: UnitOfWork, mission_id: int | None = None) -> Mission:
    """Return the current channel's mission with `mission_id`, or its latest if that is None."""
    mission = uow.missions.get_by_id(mission_id) if mission_id else uow.missions.find_latest()
    if mission is None:
        raise RuleError("Nothing has been played here yet. Begin with /mission start.")
    if not uow.is_in_mission(mission):
        raise RuleError("That is read in the channel where it was played. Ask there.")
    return mission


def get_log_page(
    uow: UnitOfWork,
    mission: Mission,
    character_id: int = 0,
    before_id: int = FIRST_PAGE_CURSOR,
    after_id: int = 0,
) -> list[LogEntry]:
    """Return entries newest first, LOG_PAGE_SIZE + 1 of them if an older page exists."""
    if character_id:
        # Raises NotFoundError unless the character is visible to the user.
        uow.characters.get_by_id(character_id)
    return uow.journal.list_page(
        mission.id,
        character_id=character_id,
        before_id=before_id,
        after_id=after_id,
        max_count=LOG_PAGE_SIZE + 1,
        include_secret=permissions.is_gm(mission, uow.user_id),
    )


def create_recap(uow: UnitOfWork, mission: Mission) -> Recap:
    audience = uow.get_mission_audience(mission)
    return Recap(
        mission,
        audience,
        uow.history.list_for_crew(mission.id, audience, MAX_RECAP_ENTRIES),
        uow.history.count_for_crew(mission.id),
        uow.characters.list_crew_crossed_out_beliefs(mission.id),
        uow.spends.count_by_belief(mission.id),
    )


def iterate_public_log(job: Job, mission_id: int | None) -> AsyncIterator[list[LogEntry]]:
    """Yield pages of the mission's log or, for None, of the entries outside any mission."""

    def load_page(uow: UnitOfWork, after_id: int, max_count: int) -> dict[int, LogEntry]:
        entries = uow.journal.list_public_for_mission(mission_id, after_id, max_count)
        return {entry.id: entry for entry in entries}

    return job.iterate_pages(load_page)


def iterate_user_log(job: Job) -> AsyncIterator[list[LogEntry]]:
    def load_page(uow: UnitOfWork, after_id: int, max_count: int) -> dict[int, LogEntry]:
        return {entry.id: entry for entry in uow.journal.list_for_user(after_id, max_count)}

    return job.iterate_pages(load_page)


def iterate_history(job: Job, character_id: int) -> AsyncIterator[list[SheetHistoryEntry]]:
    def load_page(uow: UnitOfWork, after_id: int, max_count: int) -> dict[int, SheetHistoryEntry]:
        return uow.history.get_page(character_id, uow.get_user_audience(), after_id, max_count)

    return job.iterate_pages(load_page)


async def load_history(job: Job, character_id: int) -> History:
    parts = [
        await run_in_worker(History.compress_entries, entries)
        async for entries in iterate_history(job, character_id)
    ]
    return History.concatenate_parts(parts)


def get_character_arc(uow: UnitOfWork, character: Character) -> CharacterArc:
    audience = uow.get_user_audience()
    entries = uow.history.list_for_character(character, audience, MAX_DISPLAYED_HISTORY_ENTRIES)
    is_complete = len(entries) < MAX_DISPLAYED_HISTORY_ENTRIES
    entry_count = len(entries) if is_complete else uow.history.count_for_character(character)
    return CharacterArc(character, entries, entry_count)
