"""Queries on missions."""
from sqlalchemy import or_, select
from sqlalchemy.orm import selectinload, subqueryload

from bot.models import GameMaster, Mission, MissionChannel, Scene
from bot.repositories.base import (
    CHANNEL_ID,
    GUILD_ID,
    PARENT_CHANNEL_ID,
    ROW_ID,
    USER_ID,
    Repository,
)
from bot.repositories.scenes import join_channel_scene

IS_MISSION_IN_GUILD = Mission.guild_id == GUILD_ID

_channel = MissionChannel.__table__.alias("candidate").c
# A running mission takes precedence, and then a thread's own mission over its parent channel's.
_LATEST_ID = (
    select(_channel.mission_id)
    .where(_channel.channel_id.in_([CHANNEL_ID, PARENT_CHANNEL_ID]))
    # The addition keeps SQLite from using the guild's index instead of the channel's.
    .where(_channel.guild_id + 0 == GUILD_ID)
    .order_by(_channel.is_active.desc(), _channel.channel_id != CHANNEL_ID)
    .order_by(_channel.id.desc())
    .limit(1)
)
RUNNING_MISSION_ID = _LATEST_ID.where(_channel.is_active.is_(True)).scalar_subquery()

_RUNNING_IN = select(Mission).where(Mission.id == RUNNING_MISSION_ID)
_RUNNING = join_channel_scene(_RUNNING_IN)
_LATEST = select(Mission).where(Mission.id == _LATEST_ID.scalar_subquery())
_BY_ID = select(Mission).where(IS_MISSION_IN_GUILD).where(Mission.id == ROW_ID)
_IN_GUILD = select(Mission).where(IS_MISSION_IN_GUILD).order_by(Mission.id)
_ALL_RUNNING = _IN_GUILD.where(Mission.is_running).options(selectinload(Mission.participants))
_ALL = _IN_GUILD.options(
    subqueryload(Mission.game_masters),
    subqueryload(Mission.directives),
    subqueryload(Mission.participants),
)
_RUNNING_AS_GM = _IN_GUILD.where(Mission.is_running).where(
    Mission.id.in_(select(GameMaster.mission_id).where(GameMaster.user_id == USER_ID))
)
_USING_CHANNEL = _IN_GUILD.where(Mission.is_running).where(
    or_(
        *(
            select(table.c.id)
            .where(table.c.mission_id == Mission.id)
            .where(or_(table.c.channel_id == CHANNEL_ID, table.c.parent_channel_id == CHANNEL_ID))
            .exists()
            for table in (MissionChannel.__table__, Scene.__table__)
        ),
        Mission.id == RUNNING_MISSION_ID,
    )
)


class MissionRepository(Repository):
    def get_by_id(self, mission_id: int) -> Mission:
        return self._fetch_by_id(Mission, _BY_ID, mission_id)

    def find_running(self) -> Mission | None:
        """Return the running mission of the current channel or of its parent."""
        return self._fetch_first(Mission, _RUNNING)

    def find_latest(self, *, include_parent: bool = True) -> Mission | None:
        """Return the current channel's running mission, or else its most recent one."""
        parent_channel_id = self._scope.parent_channel_id if include_parent else None
        return self._fetch_first(Mission, _LATEST, parent_channel_id=parent_channel_id)

    def find_running_in(self, channel_id: int) -> Mission | None:
        """Return the running mission that `channel_id` itself is the home of or linked to."""
        return self._fetch_first(
            Mission, _RUNNING_IN, channel_id=channel_id, parent_channel_id=None
        )

    def list_running_as_gm(self) -> list[Mission]:
        return self._fetch_all(Mission, _RUNNING_AS_GM)

    def list_running_in_current_channel(self) -> list[Mission]:
        """Return the running missions that use the current channel or one of its threads."""
        return self._fetch_all(Mission, _USING_CHANNEL)

    def list_running(self) -> list[Mission]:
        return self._fetch_all(Mission, _ALL_RUNNING)

    def list_all(self) -> list[Mission]:
        return self._fetch_all(Mission, _ALL)
