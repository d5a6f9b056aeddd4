"""Whom to ping, according to each user's notification level and recent activity."""
from typing import Collection

from bot.models import NotificationLevel, UserSettings
from bot.service.unit_of_work import UnitOfWork

# A user who acted this recently is playing live, and sees the result without a ping.
QUIET_PERIOD_SECONDS = 5 * 60


def get_level(uow: UnitOfWork) -> NotificationLevel:
    return uow.users.get_notification_levels([uow.user_id])[uow.user_id]


def set_level(uow: UnitOfWork, level: NotificationLevel) -> None:
    guild_id = uow.get_or_create_guild().id
    settings = uow.users.find_settings() or UserSettings(guild_id=guild_id, user_id=uow.user_id)
    uow.add_model(settings).notification_level = level


def filter_required_users(uow: UnitOfWork, user_ids: Collection[int]) -> list[int]:
    """Return those of the users who must act that accept pings."""
    levels = uow.users.get_notification_levels(user_ids)
    return [user_id for user_id in user_ids if levels[user_id] is not NotificationLevel.NONE]


def filter_waiting_users(uow: UnitOfWork, user_ids: Collection[int]) -> list[int]:
    """Return those of the users who await a result that should be told about it."""
    idle_user_ids = [
        user_id
        for user_id in dict.fromkeys(user_ids)
        # An erased user has the id 0.
        if user_id not in (0, uow.user_id)
        and not uow.journal.has_action_since(user_id, uow.now - QUIET_PERIOD_SECONDS)
    ]
    levels = uow.users.get_notification_levels(idle_user_ids)
    return [user_id for user_id in idle_user_ids if levels[user_id] is NotificationLevel.ALL]
