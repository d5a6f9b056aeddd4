"""The base class of repositories, and the bind parameters that every statement can use."""
from typing import Callable, NamedTuple, Sequence, TypeVar, cast

from sqlalchemy import BigInteger, bindparam
from sqlalchemy.engine import Row
from sqlalchemy.orm import Load, Session, contains_eager
from sqlalchemy.sql import Executable, Select

from bot.models import Base
from bot.rules.errors import RuleError

Model = TypeVar("Model", bound=Base)

GUILD_ID = bindparam("guild_id", type_=BigInteger())
CHANNEL_ID = bindparam("channel_id", type_=BigInteger())
PARENT_CHANNEL_ID = bindparam("parent_channel_id", type_=BigInteger())
USER_ID = bindparam("user_id", type_=BigInteger())
# Callers supply these themselves.
ROW_ID = bindparam("row_id", type_=BigInteger())
MISSION_ID = bindparam("mission_id", type_=BigInteger())
CHARACTER_ID = bindparam("character_id", type_=BigInteger())


def load_joined(*path: object) -> Load:
    """Populate each relationship along `path` from the statement's own joins."""
    # Unlike joinedload, this adds no overhead to later lazy loads. The stub allows one attribute.
    return cast(Callable[..., Load], contains_eager)(*path)


class QueryScope(NamedTuple):
    """The values of the bind parameters of the same names."""

    guild_id: int
    channel_id: int
    parent_channel_id: int | None
    user_id: int


class NotFoundError(RuleError):
    def __init__(self) -> None:
        super().__init__("That is gone: it was undone or deleted. /mission status shows the table.")


class Repository:
    def __init__(self, session: Session, scope: QueryScope) -> None:
        self._session = session
        self._scope = scope

    def _fetch_all(
        self, model: type[Model], statement: Select, **parameters: object
    ) -> list[Model]:
        result = self._session.execute(statement, self._scope._asdict() | parameters)
        return result.unique().scalars().all()

    def _fetch_first(
        self, model: type[Model], statement: Select, **parameters: object
    ) -> Model | None:
        return next(iter(self._fetch_all(model, statement, **parameters)), None)

    def _fetch_by_id(self, model: type[Model], statement: Select, row_id: int) -> Model:
        instance = self._fetch_first(model, statement, row_id=row_id)
        if instance is None:
            raise NotFoundError
        return instance

    def _fetch_rows(self, statement: Select, **parameters: object) -> list[Row]:
        """Bypass the ORM, which is slow for long results."""
        connection = self._session.connection()
        return connection.execute(statement, self._scope._asdict() | parameters).all()

    def _execute_write(
        self, statement: Executable, parameter_sets: Sequence[dict[str, object]] | None = None
    ) -> None:
        """Bypass the ORM, and with it the change tracking that undo depends on."""
        self._session.connection().execute(statement, parameter_sets or {})
