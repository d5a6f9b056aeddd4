"""Unsaved input, such as a rejected modal or an import preview."""
from enum import Enum

from sqlalchemy import Index, UniqueConstraint

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, Base


class DraftKind(str, Enum):
    """The values are stored."""

    SHEET = "sheet"
    MODAL = "modal"
    # The quote of a post, while the GM selects its character.
    POST = "post"
    # The confirmation of /data erase.
    ERASURE = "erasure"


class Draft(Base):
    __tablename__ = "drafts"
    __table_args__ = (
        UniqueConstraint("token"),
        Index("ix_drafts_guild_id_user_id", "guild_id", "user_id"),
        Index("ix_drafts_expires_at", "expires_at"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    # The random id that custom ids contain.
    token = columns.define_string()
    # Not a foreign key, because a guild has no row until its first saved action.
    guild_id = columns.define_big_integer()
    user_id = columns.define_big_integer()
    kind = columns.define_string()
    content = columns.define_bytes()
    is_consumed = columns.define_boolean()
    # Set while the sheet is saved but its history is not. Not a foreign key, as it can be deleted.
    saved_character_id = columns.define_optional_big_integer()
    expires_at = columns.define_big_integer()
