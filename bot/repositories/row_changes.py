"""Recording what each flush writes, through SQLAlchemy's mapper events, and reverting it."""
from typing import Callable, NamedTuple, Sequence

from sqlalchemy import event, inspect
from sqlalchemy.engine import Connection
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapper, object_session
from sqlalchemy.orm.attributes import get_history

from bot.models import Base, metadata
from bot.models.serialization import JSONData, serialize_value
from bot.repositories.base import Model, Repository

ColumnValues = dict[str, JSONData]

_SESSION_INFO_KEY = "row_changes"


class RowChange(NamedTuple):
    """One row's changed columns, serialized. An insert has no `before`, a delete no `after`."""

    table: str
    row_id: int
    before: ColumnValues | None
    after: ColumnValues | None


class RevertError(Exception):
    """`change` cannot be reverted, because of the current values of `column_names`."""

    def __init__(self, change: RowChange, column_names: Sequence[str] = ()) -> None:
        super().__init__(change.table)
        self.change, self.column_names = change, column_names


class RowModifiedError(RevertError):
    """The row no longer matches `change.after`. If it is deleted, `column_names` is empty."""


class ConstraintViolatedError(RevertError):
    """Reverting violated a database constraint. The transaction cannot be used further."""


class RowChangeRepository(Repository):
    def flush_changes(self) -> list[RowChange]:
        """Flush the session, and return the changes since the last call, in execution order."""
        self._session.flush()
        changes: list[RowChange] = self._session.info.pop(_SESSION_INFO_KEY, [])
        return changes

    def revert_changes(self, changes: Sequence[RowChange]) -> None:
        for change in reversed(changes):
            try:
                self._revert_change(change)
            except IntegrityError as error:
                raise ConstraintViolatedError(change) from error
        self._session.expire_all()

    def find_row(self, model: type[Model], row_id: int) -> Model | None:
        """Load a row that a journal entry of this guild refers to, regardless of visibility."""
        instance: Model | None = self._session.get(model, row_id)
        return instance

    def _revert_change(self, change: RowChange) -> None:
        table = metadata.tables[change.table]
        is_target_row = table.c.id == change.row_id
        if change.after is None:
            self._execute_write(table.insert().values(change.before))
            return
        rows = self._fetch_rows(table.select().where(is_target_row))
        if not rows:
            raise RowModifiedError(change)
        values = _serialize_columns(rows[0], list(change.after))
        if modified_names := [name for name in values if values[name] != change.after[name]]:
            raise RowModifiedError(change, modified_names)
        if change.before is None:
            self._execute_write(table.delete().where(is_target_row))
        else:
            self._execute_write(table.update().where(is_target_row).values(change.before))


def _serialize_columns(row: object, column_names: Sequence[str]) -> ColumnValues:
    return {name: serialize_value(getattr(row, name)) for name in column_names}


def _serialize_row(instance: Base) -> ColumnValues:
    return _serialize_columns(instance, instance.__table__.c.keys())


def _record_change(instance: Base, before: ColumnValues | None, after: ColumnValues | None) -> None:
    session = object_session(instance)
    assert session, "an instance being flushed must have a session"
    change = RowChange(instance.__table__.name, instance.id, before, after)
    session.info.setdefault(_SESSION_INFO_KEY, []).append(change)


def _record_insert(_mapper: Mapper, _connection: Connection, instance: Base) -> None:
    _record_change(instance, None, _serialize_row(instance))


def _record_update(_mapper: Mapper, _connection: Connection, instance: Base) -> None:
    before, after, unmodified_names = {}, {}, inspect(instance).unmodified
    for name in instance.__table__.c.keys():
        if name not in unmodified_names and (history := get_history(instance, name)).added:
            before[name] = serialize_value(history.deleted[0] if history.deleted else None)
            after[name] = serialize_value(history.added[0])
    if before != after:
        _record_change(instance, before, after)


def _record_delete(_mapper: Mapper, _connection: Connection, instance: Base) -> None:
    _record_change(instance, _serialize_row(instance), None)


_LISTENERS: dict[str, Callable[[Mapper, Connection, Base], None]] = {
    "after_insert": _record_insert,
    "after_update": _record_update,
    "before_delete": _record_delete,
}
for _event_name, _listener in _LISTENERS.items():
    event.listen(Base, _event_name, _listener, propagate=True)
