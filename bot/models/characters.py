"""Characters, their beliefs, and the history of those beliefs."""
from __future__ import annotations

from enum import Enum

from sqlalchemy import CheckConstraint, UniqueConstraint
from sqlalchemy.orm import Mapped

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, Base
from bot.models.locations import ChannelLocation
from bot.models.user_text import SECRET_CHANNEL_ID, UserText


class Character(Base):
    __tablename__ = "characters"
    __table_args__ = (
        UniqueConstraint("guild_id", "owner_id", "normalized_name"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds", index=False)
    owner_id = columns.define_big_integer()
    ruleset_key = columns.define_string()
    is_npc = columns.define_boolean()
    name = columns.define_string()
    # The search key. SQLite's own case folding covers ASCII only.
    normalized_name = columns.define_string()
    ratings = columns.define_mapping(int)
    focuses = columns.define_tuple(str)
    talents = columns.define_tuple(str)
    traits = columns.define_tuple(str)
    # The channels in which a GM approved more beliefs than the guild's `belief_limit`.
    extra_belief_channel_ids = columns.define_tuple(int)

    beliefs: Mapped[list[Belief]] = columns.define_relationship(
        "Belief", back_populates="character", order_by="Belief.id", cascade="all, delete-orphan"
    )
    # Stored entries are never loaded through this relationship, because they grow without bound.
    new_history_entries: Mapped[list[BeliefHistoryEntry]] = columns.define_relationship(
        "BeliefHistoryEntry",
        back_populates="character",
        lazy="noload",
        cascade="all, delete-orphan",
    )

    @property
    def attributed_name(self) -> UserText:
        return self.attribute_to_owner(self.name)

    def attribute_name(self, location: ChannelLocation) -> UserText:
        """Bind an NPC's name to `location`, so that an action in private does not reveal it."""
        if not self.is_npc:
            return self.attributed_name
        parent_channel_id = None if location.is_private_thread else location.parent_channel_id
        return UserText(self.name, self.owner_id, location.channel_id, parent_channel_id)

    def attribute_to_owner(self, text: str) -> UserText:
        """Attribute `text` to `owner_id`, regardless of which user submitted it."""
        return UserText(text).replace_author(self.owner_id)

    def attribute_belief_text(self, text: str) -> UserText:
        """Attribute `text` to the owner. An NPC's is also secret, in every copy."""
        channel_id = SECRET_CHANNEL_ID if self.is_npc else None
        return UserText(text, channel_id=channel_id).replace_author(self.owner_id)

    def find_belief(self, stat: str | None) -> Belief | None:
        return next((belief for belief in self.beliefs if stat and belief.stat == stat), None)


class Belief(Base):
    """A character's Value or Drive statement, or a mission's Directive."""

    __tablename__ = "beliefs"
    __table_args__ = (
        CheckConstraint("(character_id IS NULL) != (mission_id IS NULL)", name="one_parent"),
        UniqueConstraint("character_id", "stat"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    character_id = columns.define_optional_foreign_key("characters", index=False)
    mission_id = columns.define_optional_foreign_key("missions")
    kind = columns.define_string()
    stat = columns.define_optional_string()
    text = columns.define_user_text()
    is_crossed_out = columns.define_boolean()
    crossed_out_mission_id = columns.define_optional_foreign_key("missions")

    character: Mapped[Character | None] = columns.define_relationship(
        "Character", back_populates="beliefs"
    )

    @property
    def name(self) -> str:
        """The display name: "Value", or "Duty" for that Drive's statement."""
        return self.stat or self.kind


class BeliefEventType(str, Enum):
    """The values are part of the export file format."""

    COMPLIED = "complied"
    CHALLENGED = "challenged"
    CROSSED_OUT = "crossed out"
    REFUSED = "refused"
    REWRITTEN = "rewritten"
    RECOVERED = "recovered"
    REMOVED = "removed"
    GAINED = "gained"


class BeliefHistoryEntry(Base):
    """One event in a character's history. It copies its text, so that an export is complete."""

    __tablename__ = "belief_history_entries"
    __table_args__ = AUTOINCREMENT_OPTIONS

    id = columns.define_primary_key()
    character_id = columns.define_foreign_key("characters")
    mission_id = columns.define_optional_foreign_key("missions")
    mission_title = columns.define_user_text()
    event_type = columns.define_enum(BeliefEventType)
    belief_name = columns.define_string()
    text = columns.define_user_text()
    situation = columns.define_user_text()
    new_text = columns.define_user_text()

    character: Mapped[Character] = columns.define_relationship(
        "Character", back_populates="new_history_entries"
    )
