"""Queries on users' settings."""
from typing import Collection

from sqlalchemy import bindparam, select

from bot.models import NotificationLevel, UserSettings
from bot.repositories.base import GUILD_ID, USER_ID, Repository

_IN_GUILD = UserSettings.guild_id == GUILD_ID
_CURRENT = select(UserSettings).where(_IN_GUILD).where(UserSettings.user_id == USER_ID)
_settings = UserSettings.__table__.c
_LEVELS = (
    select(_settings.user_id, _settings.notification_level)
    .where(_settings.guild_id == GUILD_ID)
    .where(_settings.user_id.in_(bindparam("user_ids", expanding=True)))
)


class UserRepository(Repository):
    def find_settings(self) -> UserSettings | None:
        return self._fetch_first(UserSettings, _CURRENT)

    def get_notification_levels(self, user_ids: Collection[int]) -> dict[int, NotificationLevel]:
        rows = self._fetch_rows(_LEVELS, user_ids=list(user_ids)) if user_ids else []
        default_levels = dict.fromkeys(user_ids, NotificationLevel.ALL)
        return default_levels | {user_id: level for user_id, level in rows}
