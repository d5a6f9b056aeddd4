"""The locations of posted cards."""
from sqlalchemy import Index, UniqueConstraint

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, Base


class CardMessage(Base):
    """A public message that displays the row `row_id` of `table_name`."""

    __tablename__ = "card_messages"
    __table_args__ = (
        UniqueConstraint("message_id"),
        Index("ix_card_messages_row_id_table_name", "row_id", "table_name"),
        Index("ix_card_messages_guild_id_posted_at", "guild_id", "posted_at"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds", index=False)
    table_name = columns.define_string()
    row_id = columns.define_big_integer()
    channel_id = columns.define_big_integer()
    parent_channel_id = columns.define_optional_big_integer()
    message_id = columns.define_big_integer()
    posted_at = columns.define_big_integer()
