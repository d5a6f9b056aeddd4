"""Queries on guilds."""
from typing import NamedTuple

from sqlalchemy import select, union

from bot.models import Guild
from bot.models.drafts import Draft
from bot.repositories.base import Repository

_MEMBERSHIPS = select(Guild.id, Guild.application_id, Guild.removed_at).order_by(Guild.id)
# A guild can have drafts before it has a row.
_GUILD_IDS = union(select(Guild.id), select(Draft.guild_id)).subquery().select()


class Membership(NamedTuple):
    """The columns of `Guild` with the same names."""

    application_id: int | None
    removed_at: int | None


class GuildRepository(Repository):
    def find_current(self) -> Guild | None:
        guild: Guild | None = self._session.get(Guild, self._scope.guild_id)
        return guild

    def list_ids(self) -> list[int]:
        """Return the id of every guild that has any data. This query has no guild filter."""
        return sorted(guild_id for [guild_id] in self._fetch_rows(_GUILD_IDS))

    def get_memberships(self) -> dict[int, Membership]:
        """Map every guild's id to its membership. This query has no guild filter."""
        return {row.id: Membership(*row[1:]) for row in self._fetch_rows(_MEMBERSHIPS)}
