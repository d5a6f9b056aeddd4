"""Queries on the locations of posted cards."""
from typing import Collection, NamedTuple, Sequence

from sqlalchemy import bindparam, select

from bot.models import CardMessage
from bot.repositories.base import GUILD_ID, Repository


class PostedCard(NamedTuple):
    """The columns of a CardMessage that identify the row and locate the message."""

    table_name: str
    row_id: int
    channel_id: int
    parent_channel_id: int | None
    message_id: int


_table = CardMessage.__table__
# No guild filter in SQL: it would let SQLite scan the guild's index instead of the row's.
_BY_ROW_IDS = select(_table.c.guild_id, *(_table.c[name] for name in PostedCard._fields)).where(
    _table.c.row_id.in_(bindparam("row_ids", expanding=True))
)
_DELETE_BY_MESSAGE_ID = _table.delete().where(_table.c.message_id == bindparam("deleted_id"))
_DELETE_OLDER = (
    _table.delete()
    .where(_table.c.guild_id == GUILD_ID)
    .where(_table.c.posted_at < bindparam("min_posted_at"))
)


class CardRepository(Repository):
    def list_for_rows(self, keys: Collection[tuple[str, int]]) -> list[PostedCard]:
        """Return the cards of the rows with these table names and ids."""
        rows = self._fetch_rows(_BY_ROW_IDS, row_ids=[row_id for _, row_id in keys])
        return [
            PostedCard(*row[1:])
            for row in rows
            if row.guild_id == self._scope.guild_id and (row.table_name, row.row_id) in keys
        ]

    def insert_cards(self, cards: Sequence[PostedCard], posted_at: int) -> None:
        shared_values = {"guild_id": self._scope.guild_id, "posted_at": posted_at}
        if cards:
            self._execute_write(_table.insert(), [card._asdict() | shared_values for card in cards])

    def delete_by_message_ids(self, message_ids: Collection[int]) -> None:
        parameter_sets: list[dict[str, object]] = [
            {"deleted_id": message_id} for message_id in message_ids
        ]
        self._execute_write(_DELETE_BY_MESSAGE_ID, parameter_sets)

    def delete_older(self, min_posted_at: int) -> None:
        parameters: dict[str, object] = {
            "guild_id": self._scope.guild_id,
            "min_posted_at": min_posted_at,
        }
        self._execute_write(_DELETE_OLDER, [parameters])
