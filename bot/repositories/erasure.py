"""Permanent deletion and redaction, in one transaction or in batches."""
import re
from functools import partial, reduce
from operator import add
from types import MappingProxyType
from typing import Mapping, NamedTuple, Sequence

from sqlalchemy import (
    JSON,
    Boolean,
    LargeBinary,
    Table,
    Text,
    bindparam,
    cast,
    exists,
    func,
    literal,
    select,
    type_coerce,
)
from sqlalchemy.sql import ColumnElement

from bot.events.administration import ActionUndone
from bot.models import BeliefHistoryEntry, Character, JournalEntry, metadata
from bot.models.serialization import JSONData
from bot.repositories import erasure_steps
from bot.repositories.base import Repository
from bot.repositories.erasure_steps import (
    ERASED_TEXT,
    TOMBSTONE_OWNER_ID,
    ErasureStep,
    RowTransform,
    list_json_columns,
)
from bot.repositories.paging import select_page


class StepProgress(NamedTuple):
    """The rows that a step must still visit: `row_ids`, and those inserted after `max_id`."""

    max_id: int
    row_ids: Sequence[int]


# By step index.
Progress = Mapping[int, StepProgress]
NO_PROGRESS: Progress = MappingProxyType({})

# A mention in user input, or a number with enough digits to be a Discord id.
_USER_REFERENCE = re.compile(r"<@!?(\d+)>|(\d{15,})")


def redact_user(data: JSONData, user_id: int) -> JSONData:
    """Return `data` without `user_id`, a `user_data` next to it, and the text attributed to it."""
    if isinstance(data, str):
        return _USER_REFERENCE.sub(
            lambda match: ERASED_TEXT if str(user_id) in match.groups() else match[0], data
        )
    if isinstance(data, list):
        return [redact_user(item, user_id) for item in data]
    if not isinstance(data, dict):
        return data
    if data.get("author_id") == user_id:
        return {**data, "text": ERASED_TEXT, "author_id": None}
    redacted_values = {key: redact_user(value, user_id) for key, value in data.items()}
    if data.get("user_id") != user_id:
        return redacted_values
    return redacted_values | {"user_id": 0} | dict.fromkeys(data.keys() & {"user_data"})


class ErasureRepository(Repository):
    def delete_guild(self, progress: Progress = NO_PROGRESS) -> None:
        self.apply_steps(erasure_steps.list_guild_steps(self._scope.guild_id), progress)

    def erase_user(self, progress: Progress = NO_PROGRESS) -> None:
        steps = erasure_steps.list_user_steps(self._scope.guild_id, self._scope.user_id)
        journal_progress = {
            index: step_progress
            for index, step_progress in progress.items()
            if steps[index].table is JournalEntry.__table__
        }
        # An undo can write the user's text back into a row that was already searched.
        if progress and self._has_undo_after(
            min(max_id for max_id, _ in journal_progress.values())
        ):
            progress = journal_progress
        self.apply_steps(steps, progress)

    def delete_character(
        self, character: Character, progress: Progress, *, should_leave_tombstone: bool
    ) -> None:
        """A tombstone is an NPC that nobody owns, so no query returns it or its history."""
        steps = erasure_steps.list_character_steps(self._scope.guild_id, character.id)
        if should_leave_tombstone:
            *steps, history_step, character_step = steps
            assert history_step.table is BeliefHistoryEntry.__table__, "the step order has changed"
            tombstone_values = {
                "owner_id": TOMBSTONE_OWNER_ID,
                "is_npc": True,
                "name": ERASED_TEXT,
                "normalized_name": str(character.id),
                "ratings": {},
                **dict.fromkeys(("focuses", "talents", "traits"), ()),
            }
            steps.append(character_step._replace(new_values=tombstone_values))
        self.apply_steps(steps, progress)

    def list_guilds_with_tombstones(self) -> list[int]:
        statement = select(Character.guild_id).where(Character.owner_id == TOMBSTONE_OWNER_ID)
        return [row.guild_id for row in self._fetch_rows(statement.distinct())]

    def apply_steps(self, steps: Sequence[ErasureStep], progress: Progress) -> None:
        """Apply `steps` to all rows that `progress` does not exclude."""
        for index, step in enumerate(steps):
            if index not in progress:
                self._apply_step(step, step.row_filter)
                continue
            max_id, row_ids = progress[index]
            # With OR, SQLite would scan the whole scope.
            self._apply_step(step, step.row_filter & (step.table.c.id > max_id))
            if row_ids:
                self._apply_step(step, step.row_filter & step.table.c.id.in_(row_ids))

    def apply_batch(self, step: ErasureStep, row_ids: Sequence[int]) -> None:
        """Apply `step` to `row_ids`. A row that is still referenced is left to `apply_steps`."""
        # A row never leaves its scope, and without that filter SQLite uses the primary key.
        row_filter = step.table.c.id.in_(row_ids)
        if step.condition is not None:
            row_filter &= step.condition
        if step.is_deletion:
            for table in metadata.sorted_tables:
                for key in table.foreign_keys:
                    if key.references(step.table):
                        row_filter &= ~exists().where(key.parent == step.table.c.id)
        self._apply_step(step, row_filter)

    def has_rows(self, step: ErasureStep) -> bool:
        return bool(self._fetch_rows(select(step.table.c.id).where(step.row_filter).limit(1)))

    def get_max_id(self, step: ErasureStep) -> int:
        [[max_id]] = self._fetch_rows(select(func.max(step.table.c.id)).where(step.scope))
        return int(max_id or 0)

    def list_row_sizes(
        self, step: ErasureStep, after_id: int, max_count: int
    ) -> list[tuple[int, int]]:
        """Return the id and the approximate size in bytes of each row that `step` applies to."""
        table = step.table
        lengths = [
            *(func.length(cast(column, Text)) for column in list_json_columns(table)),
            *(func.length(column) for column in table.c if isinstance(column.type, LargeBinary)),
        ]
        size = reduce(add, (func.coalesce(length, 0) for length in lengths), literal(0))
        statement = select_page(select(table.c.id, size).where(step.row_filter), table)
        rows = self._fetch_rows(statement, after_id=after_id, max_count=max_count)
        return [(row_id, size_bytes) for row_id, size_bytes in rows]

    def _has_undo_after(self, entry_id: int) -> bool:
        statement = (
            select(JournalEntry.id)
            .where(JournalEntry.guild_id == self._scope.guild_id)
            .where(JournalEntry.id > entry_id)
            .where(JournalEntry.event_type == ActionUndone.event_type)
        )
        return bool(self._fetch_rows(statement))

    def _apply_step(self, step: ErasureStep, row_filter: "ColumnElement[Boolean]") -> None:
        if step.redacted_user_id is not None:
            redact_row = partial(redact_user, user_id=step.redacted_user_id)
            self._transform_rows(step.table, row_filter, redact_row)
        elif step.transform_row is not None:
            self._transform_rows(step.table, row_filter, step.transform_row)
        elif step.new_values is not None:
            self._execute_write(step.table.update().where(row_filter).values(step.new_values))
        else:
            self._execute_write(step.table.delete().where(row_filter))

    def _transform_rows(
        self, table: Table, row_filter: "ColumnElement[Boolean]", transform_row: RowTransform
    ) -> None:
        columns = [
            type_coerce(column, JSON).label(column.name) for column in list_json_columns(table)
        ]
        user_columns = [table.c.user_id] if "user_id" in table.c else []
        statement = select(table.c.id.label("row_id"), *columns, *user_columns)
        updates = [
            new_values
            for values in (row._asdict() for row in self._fetch_rows(statement.where(row_filter)))
            if (new_values := transform_row(values)) != values
        ]
        if updates:
            self._execute_write(table.update().where(table.c.id == bindparam("row_id")), updates)
