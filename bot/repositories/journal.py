"""Queries on the journal."""
from typing import NamedTuple, TypeVar

from sqlalchemy import bindparam, insert, not_, or_, select
from sqlalchemy.sql import Select

from bot.events.base import Event, load_event
from bot.events.rolls import RollMade
from bot.models import JournalEntry, ResourceChange
from bot.models.serialization import JSONData
from bot.repositories.base import (
    CHANNEL_ID,
    CHARACTER_ID,
    GUILD_ID,
    MISSION_ID,
    USER_ID,
    Repository,
)
from bot.repositories.erasure_steps import create_undo_data_step
from bot.repositories.paging import UNLIMITED_COUNT, select_page

EventT = TypeVar("EventT", bound=Event)


class LogEntry(NamedTuple):
    """The columns of a JournalEntry that are displayed to users."""

    id: int
    mission_id: int | None
    created_at: int
    user_name: str
    subject_user_id: int | None
    event_type: str
    payload: JSONData
    resource_changes: tuple[ResourceChange, ...]
    is_undone: bool

    @property
    def event(self) -> Event:
        return load_event(self.event_type, self.payload)


_INSERT = insert(JournalEntry.__table__)
_entry = JournalEntry.__table__.c
_IN_GUILD = _entry.guild_id == GUILD_ID
_IS_PUBLIC = not_(_entry.is_secret)
# For example, a secret roll.
_IS_OWN_SECRET = (_entry.user_id == USER_ID) & (_entry.subject_user_id == USER_ID)
_LOG_ENTRIES = select(*(_entry[name] for name in LogEntry._fields))

_GUILD_LOG = select_page(_LOG_ENTRIES.where(_IN_GUILD), JournalEntry.__table__)
_PUBLIC_LOG_OUTSIDE_MISSIONS = _GUILD_LOG.where(_IS_PUBLIC & _entry.mission_id.is_(None))
# A former GM may no longer read their actions on another user's NPC, except the rolls they made.
_USER_LOG = _GUILD_LOG.where(_entry.user_id == USER_ID).where(
    or_(_IS_PUBLIC, _entry.subject_user_id == USER_ID, _entry.event_type == RollMade.event_type)
)
_LAST_ACTION_TIME = select(_entry.created_at).where(_IN_GUILD).order_by(_entry.id.desc()).limit(1)
# Reads backwards to the first entry that is either the user's or too old, so few rows are read.
_RECENT_ACTION_TIME = (
    select(_entry.created_at)
    .where(_IN_GUILD)
    .where(or_(_entry.user_id == USER_ID, _entry.created_at < bindparam("min_created_at")))
    .order_by(_entry.id.desc())
    .limit(1)
)

# No guild filter: it would let SQLite scan the guild's index instead of the mission's.
_MISSION_LOG = _LOG_ENTRIES.where(_entry.mission_id == MISSION_ID)
_PUBLIC_MISSION_LOG = select_page(_MISSION_LOG.where(_IS_PUBLIC), JournalEntry.__table__)
_PAGE = (
    _MISSION_LOG.where(or_(_IS_PUBLIC, _IS_OWN_SECRET, bindparam("include_secret")))
    .where(_entry.id < bindparam("before_id"))
    .where(_entry.id > bindparam("after_id"))
    .order_by(_entry.id.desc())
    .limit(bindparam("max_count"))
)
_CHARACTER_PAGE = _PAGE.where(_entry.character_id == CHARACTER_ID)
_LAST_OWN_ENTRY = _MISSION_LOG.where(_entry.user_id == USER_ID).order_by(_entry.id.desc()).limit(1)
_RECENT_BY_TYPE = _MISSION_LOG.where(_entry.event_type == bindparam("event_type")).where(
    _entry.created_at >= bindparam("min_created_at")
)
_ENTRY_IN_CHANNEL = _MISSION_LOG.where(_entry.channel_id == CHANNEL_ID).limit(1)
_LATEST_UNDOABLE = (
    select(JournalEntry)
    .where(_entry.mission_id == MISSION_ID)
    .where(_entry.undo_data.isnot(None))
    .order_by(_entry.id.desc())
    .limit(1)
)
_LATEST_UNDOABLE_IN_CHANNEL = _LATEST_UNDOABLE.where(_entry.channel_id == CHANNEL_ID)


class JournalRepository(Repository):
    """Each `mission_id` must be that of a mission loaded through a guild-scoped query."""

    def insert_entry(self, **column_values: object) -> None:
        # An ORM insert would need a second flush.
        self._execute_write(_INSERT, [{**column_values, "guild_id": self._scope.guild_id}])

    def find_latest_undoable_entry(
        self, mission_id: int, channel_id: int | None = None
    ) -> JournalEntry | None:
        statement = _LATEST_UNDOABLE_IN_CHANNEL if channel_id else _LATEST_UNDOABLE
        return self._fetch_first(
            JournalEntry, statement, mission_id=mission_id, channel_id=channel_id
        )

    def has_entry_in_current_channel(self, mission_id: int) -> bool:
        return bool(self._fetch_rows(_ENTRY_IN_CHANNEL, mission_id=mission_id))

    def clear_undo_data(self, mission_id: int) -> None:
        step = create_undo_data_step(mission_id)
        self._execute_write(step.table.update().where(step.row_filter).values(step.new_values))

    def find_last_action_time(self) -> int | None:
        rows = self._fetch_rows(_LAST_ACTION_TIME)
        return int(rows[0].created_at) if rows else None

    def has_action_since(self, user_id: int, min_created_at: int) -> bool:
        rows = self._fetch_rows(_RECENT_ACTION_TIME, user_id=user_id, min_created_at=min_created_at)
        return bool(rows) and rows[0].created_at >= min_created_at

    def get_last_own_entry_id(self, mission_id: int) -> int:
        """Return the id of the user's latest entry in the mission, or 0 if there is none."""
        entries = self._fetch_log(_LAST_OWN_ENTRY, mission_id=mission_id)
        return entries[0].id if entries else 0

    def list_events_since(
        self, mission_id: int, event_class: type[EventT], min_created_at: int
    ) -> list[EventT]:
        entries = self._fetch_log(
            _RECENT_BY_TYPE,
            mission_id=mission_id,
            event_type=event_class.event_type,
            min_created_at=min_created_at,
        )
        return [event_class.parse_obj(entry.payload) for entry in entries]

    def list_page(
        self,
        mission_id: int,
        *,
        character_id: int,
        before_id: int,
        after_id: int,
        max_count: int,
        include_secret: bool,
    ) -> list[LogEntry]:
        """Return entries newest first. A `character_id` of 0 selects all characters."""
        return self._fetch_log(
            _CHARACTER_PAGE if character_id else _PAGE,
            mission_id=mission_id,
            character_id=character_id,
            before_id=before_id,
            after_id=after_id,
            max_count=max_count,
            include_secret=include_secret,
        )

    def list_public_for_mission(
        self, mission_id: int | None, after_id: int = 0, max_count: int = UNLIMITED_COUNT
    ) -> list[LogEntry]:
        """Return entries oldest first. None selects the guild's entries outside any mission."""
        statement = _PUBLIC_MISSION_LOG if mission_id else _PUBLIC_LOG_OUTSIDE_MISSIONS
        return self._fetch_log(
            statement, mission_id=mission_id, after_id=after_id, max_count=max_count
        )

    def list_for_user(self, after_id: int, max_count: int) -> list[LogEntry]:
        return self._fetch_log(_USER_LOG, after_id=after_id, max_count=max_count)

    def _fetch_log(self, statement: Select, **parameters: object) -> list[LogEntry]:
        return [LogEntry(*row) for row in self._fetch_rows(statement, **parameters)]
