"""The journal: one entry for each action, with its event and its undo data."""
from typing import NamedTuple

from sqlalchemy import UniqueConstraint

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, Base


class ResourceChange(NamedTuple):
    """A change to Determination, Momentum or Threat."""

    name: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.name} {self.before} → {self.after}"


class JournalEntry(Base):
    __tablename__ = "journal_entries"
    # The constraint prevents a redelivered interaction from committing twice.
    __table_args__ = (UniqueConstraint("interaction_id"), AUTOINCREMENT_OPTIONS)

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds")
    mission_id = columns.define_optional_foreign_key("missions")
    # The channel or thread of the interaction, if known.
    channel_id = columns.define_optional_big_integer()
    interaction_id = columns.define_optional_big_integer()
    # Unix time.
    created_at = columns.define_big_integer()
    user_id = columns.define_big_integer()
    user_name = columns.define_string()
    # Not a foreign key, because the entry is retained when the character is deleted.
    character_id = columns.define_optional_big_integer()
    # The entry's subject: the character's owner, or an added or removed GM.
    subject_user_id = columns.define_optional_big_integer()
    is_secret = columns.define_boolean()
    event_type = columns.define_string()
    payload = columns.define_json_data()
    resource_changes = columns.define_tuple(lambda data: ResourceChange(**data))
    # A list of {"table", "row_id", "before", "after"} in flush order, where "before" and "after"
    # map column names to serialized values. Null if the action cannot be undone.
    undo_data = columns.define_json_data(nullable=True)
    is_undone = columns.define_boolean()
