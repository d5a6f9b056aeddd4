"""Queries on the user's drafts. They bypass the ORM, so that no draft enters undo data."""
from typing import Collection, NamedTuple

from sqlalchemy import BigInteger, bindparam, func, select

from bot.models import Draft
from bot.models.drafts import DraftKind
from bot.repositories.base import GUILD_ID, USER_ID, Repository


class StoredDraft(NamedTuple):
    """The columns of `Draft` with the same names."""

    content: bytes
    is_consumed: bool
    saved_character_id: int | None


_table = Draft.__table__
_OWNED = select(_table.c.id).where((_table.c.guild_id == GUILD_ID) & (_table.c.user_id == USER_ID))
_ID_BY_TOKEN = _OWNED.where(
    (_table.c.token == bindparam("token"))
    & (_table.c.kind == bindparam("kind"))
    & (_table.c.expires_at > bindparam("now", type_=BigInteger()))
)
_BY_TOKEN = _ID_BY_TOKEN.with_only_columns([_table.c[name] for name in StoredDraft._fields])
_SIZES = _OWNED.add_columns(func.length(_table.c.content)).order_by(_table.c.id.desc())


class DraftRepository(Repository):
    def find_by_token(self, token: str, kind: DraftKind, now: int) -> StoredDraft | None:
        rows = self._fetch_rows(_BY_TOKEN, token=token, kind=kind.value, now=now)
        return StoredDraft(*rows[0]) if rows else None

    def get_sizes(self) -> dict[int, int]:
        """Map the id of each draft, newest first, to the size of its content in bytes."""
        return {row_id: size_bytes for row_id, size_bytes in self._fetch_rows(_SIZES)}

    def insert_draft(self, token: str, kind: DraftKind, content: bytes, expires_at: int) -> None:
        values = {"guild_id": self._scope.guild_id, "user_id": self._scope.user_id}
        self._execute_write(
            _table.insert().values(
                token=token, kind=kind.value, content=content, expires_at=expires_at, **values
            )
        )

    def update_draft(self, token: str, **column_values: object) -> None:
        """`token` must be that of a draft that `find_by_token` has returned."""
        self._execute_write(_table.update().where(_table.c.token == token).values(column_values))

    def delete_by_ids(self, row_ids: Collection[int]) -> None:
        if row_ids:
            self._execute_write(_table.delete().where(_table.c.id.in_(row_ids)))
