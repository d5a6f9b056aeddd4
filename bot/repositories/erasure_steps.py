"""The steps of each kind of erasure. No foreign key cascades, so each table is handled here."""
from typing import Callable, Mapping, NamedTuple

from sqlalchemy import JSON, Boolean, Column, Table, Text, cast, or_, select
from sqlalchemy.sql import ColumnElement

from bot.models import (
    ApprovalRequest,
    Belief,
    BeliefHistoryEntry,
    Character,
    Dilemma,
    Draft,
    GameMaster,
    Guild,
    JournalEntry,
    Mission,
    Participant,
    Roll,
    Spend,
    TaskCall,
    UserSettings,
    metadata,
)
from bot.models.columns import JSONValue
from bot.models.drafts import DraftKind
from bot.models.serialization import JSONData
from bot.repositories.erasure_shared import HAS_SHARED_CHANGES, anonymize_entry, reduce_undo_data

ERASED_TEXT = "[erased]"
# The owner of a tombstone: a deleted character whose long history is still to be deleted.
TOMBSTONE_OWNER_ID = 0

_journal, _history, _drafts = JournalEntry.__table__, BeliefHistoryEntry.__table__, Draft.__table__
_characters = Character.__table__
# The tables that grow with each action.
_LARGE_TABLES = {_journal, _history, *(model.__table__ for model in (Dilemma, Spend, Roll))}
_HAS_UNDO_DATA = _journal.c.undo_data.isnot(None)

# Maps the values of a row's JSON columns to the values to store.
RowTransform = Callable[[dict[str, JSONData]], dict[str, JSONData]]


class ErasureStep(NamedTuple):
    """A change to the rows of `table` that match `scope` and `condition`. By default, a delete."""

    table: Table
    # Has an index.
    scope: "ColumnElement[Boolean]"
    # Has no index, so evaluating it reads every row in `scope`.
    condition: "ColumnElement[Boolean] | None" = None
    new_values: Mapping[str, object] | None = None
    redacted_user_id: int | None = None
    transform_row: RowTransform | None = None
    # False if the step must commit together with the erasure's last transaction.
    can_run_in_batches: bool = True

    @property
    def is_deletion(self) -> bool:
        return (self.new_values, self.redacted_user_id, self.transform_row) == (None, None, None)

    @property
    def row_filter(self) -> "ColumnElement[Boolean]":
        return self.scope if self.condition is None else self.scope & self.condition


def list_json_columns(table: Table) -> "list[Column[JSON]]":
    return [column for column in table.c if isinstance(column.type, (JSON, JSONValue))]


def list_guild_steps(guild_id: int) -> list[ErasureStep]:
    steps = [
        ErasureStep(table, _filter_by_guild(table, guild_id))
        for table in reversed(_list_guild_tables())
        if table not in (_drafts, Guild.__table__)
    ]
    return [
        *steps,
        *_list_draft_steps(_filter_by_guild(_drafts, guild_id)),
        ErasureStep(Guild.__table__, Guild.id == guild_id, can_run_in_batches=False),
    ]


def list_user_steps(guild_id: int, user_id: int) -> list[ErasureStep]:
    """Delete the user's rows, and redact the user from all other rows and from undo data."""
    in_journal = _filter_by_guild(_journal, guild_id)
    anonymous_values = {"user_id": 0, "user_name": ERASED_TEXT, "interaction_id": None}
    # A tombstone no longer records whose it was.
    is_owned = _characters.c.owner_id.in_([user_id, TOMBSTONE_OWNER_ID])
    is_subject = _journal.c.subject_user_id == user_id
    has_shared_undo = is_subject & _HAS_UNDO_DATA & HAS_SHARED_CHANGES
    return [
        # This clears `subject_user_id`, so the next step does not delete these entries.
        ErasureStep(_journal, in_journal, has_shared_undo, transform_row=anonymize_entry),
        ErasureStep(_journal, in_journal, is_subject),
        ErasureStep(_journal, in_journal, _journal.c.user_id == user_id, anonymous_values),
        *(
            ErasureStep(
                table,
                _filter_by_guild(table, guild_id),
                table.c.user_id == user_id,
                can_run_in_batches=False,
            )
            for table in (GameMaster.__table__, UserSettings.__table__)
        ),
        *_list_draft_steps(_filter_by_guild(_drafts, guild_id) & (_drafts.c.user_id == user_id)),
        *_list_character_row_steps(_filter_by_guild(_characters, guild_id) & is_owned),
        *(
            _create_redaction_step(table, guild_id, user_id)
            for table in _list_guild_tables()
            if list_json_columns(table)
        ),
    ]


def list_character_steps(guild_id: int, character_id: int) -> list[ErasureStep]:
    """Delete the character and its dependent rows. Only its lines in mission logs remain."""
    in_journal = _filter_by_guild(_journal, guild_id)
    is_subject = _journal.c.character_id == character_id
    is_undoable = is_subject & _HAS_UNDO_DATA
    return [
        ErasureStep(_journal, in_journal, is_subject & _journal.c.mission_id.is_(None)),
        ErasureStep(_journal, in_journal, is_undoable & ~HAS_SHARED_CHANGES, {"undo_data": None}),
        ErasureStep(
            _journal, in_journal, is_undoable & HAS_SHARED_CHANGES, transform_row=reduce_undo_data
        ),
        # The history must stay complete until the copy for Restore is committed.
        *(
            step._replace(can_run_in_batches=False) if step.table is _history else step
            for step in _list_character_row_steps(_characters.c.id == character_id)
        ),
    ]


def list_tombstone_steps(guild_id: int) -> list[ErasureStep]:
    is_tombstone = _characters.c.owner_id == TOMBSTONE_OWNER_ID
    return _list_character_row_steps(_filter_by_guild(_characters, guild_id) & is_tombstone)


def create_undo_data_step(mission_id: int) -> ErasureStep:
    return ErasureStep(
        _journal, _journal.c.mission_id == mission_id, _HAS_UNDO_DATA, {"undo_data": None}
    )


def create_expired_drafts_step(now: int) -> ErasureStep:
    """Return the step that deletes the expired drafts of all guilds."""
    return ErasureStep(_drafts, _drafts.c.expires_at <= now)


def _list_draft_steps(scope: "ColumnElement[Boolean]") -> list[ErasureStep]:
    # An interrupted erasure is repeated with the same confirmation.
    return [
        ErasureStep(_drafts, scope & (_drafts.c.kind != DraftKind.ERASURE.value)),
        ErasureStep(_drafts, scope, can_run_in_batches=False),
    ]


def _list_character_row_steps(scope: "ColumnElement[Boolean]") -> list[ErasureStep]:
    character_ids = select(_characters.c.id).where(scope)
    participant_ids = select(Participant.id).where(Participant.character_id.in_(character_ids))
    scopes = {
        **{
            table: table.c.participant_id.in_(participant_ids)
            for table in (model.__table__ for model in (Dilemma, TaskCall, Spend, Roll))
        },
        **{
            table: table.c.character_id.in_(character_ids)
            for table in (model.__table__ for model in (ApprovalRequest, Participant, Belief))
        },
        _history: _history.c.character_id.in_(character_ids),
        _characters: scope,
    }
    return [
        ErasureStep(table, table_scope, can_run_in_batches=table in _LARGE_TABLES)
        for table, table_scope in scopes.items()
    ]


def _create_redaction_step(table: Table, guild_id: int, user_id: int) -> ErasureStep:
    # The database finds the candidates, so that only those are parsed.
    conditions = [cast(column, Text).contains(str(user_id)) for column in list_json_columns(table)]
    if "user_id" in table.c:
        conditions.append(table.c.user_id == user_id)
    return ErasureStep(
        table,
        _filter_by_guild(table, guild_id),
        or_(*conditions),
        redacted_user_id=user_id,
        can_run_in_batches=table in _LARGE_TABLES,
    )


def _list_guild_tables() -> list[Table]:
    """Return the tables whose rows belong to a guild, with parents before their children."""
    return [
        table
        for table in metadata.sorted_tables
        if table is Guild.__table__
        or {"guild_id", "mission_id", "character_id"} & {*table.c.keys()}
    ]


def _filter_by_guild(table: Table, guild_id: int) -> "ColumnElement[Boolean]":
    if table is Guild.__table__:
        return table.c.id == guild_id
    if "guild_id" in table.c:
        return table.c.guild_id == guild_id
    parent_columns = {"mission_id": Mission.__table__.c, "character_id": _characters.c}
    return or_(
        *(
            table.c[column].in_(select(parent.id).where(parent.guild_id == guild_id))
            for column, parent in parent_columns.items()
            if column in table.c
        )
    )
