"""A user's settings in one guild."""
from enum import Enum

from sqlalchemy import UniqueConstraint

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, Base


class NotificationLevel(str, Enum):
    ALL = "All"
    # Only when the user must act.
    REQUIRED = "Required"
    NONE = "None"


class UserSettings(Base):
    __tablename__ = "user_settings"
    __table_args__ = (UniqueConstraint("guild_id", "user_id"), AUTOINCREMENT_OPTIONS)

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds", index=False)
    user_id = columns.define_big_integer()
    notification_level = columns.define_enum(NotificationLevel)
