"""Missions, their GMs, and the characters that participate in them."""
from __future__ import annotations

from enum import Enum
from typing import Mapping, NamedTuple

from sqlalchemy import CheckConstraint, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, relationship

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.characters import Belief, Character
from bot.models.serialization import JSONData
from bot.models.sheet_changes import SheetSnapshot
from bot.models.user_text import UserText


class SeatDetails(NamedTuple):
    """The part of a vacated seat that describes its character. It never includes beliefs."""

    character_name: UserText
    # At the time of leaving.
    ratings: Mapping[str, int]
    traits: tuple[UserText, ...]
    borrowed_talents: tuple[BorrowedTalent, ...]
    recovered_stats: tuple[str, ...]
    answer_count: int
    stat_constraints: tuple[AppliedConstraint, ...]


class VacatedSeat(NamedTuple):
    """The state of a participant whose character was deleted, for the owner's next character."""

    # 0 once the owner is erased.
    user_id: int
    determination: int
    has_acted: bool
    is_removed_by_gm: bool = False
    # `redact_user` clears a field of this name together with `user_id`.
    user_data: SeatDetails | None = None


def _parse_vacated_seat(data: JSONData) -> VacatedSeat:
    seat = VacatedSeat(**data)
    if not (values := data.get("user_data")):
        return seat
    details = SeatDetails(**values)._replace(
        character_name=UserText.parse_json(values["character_name"]),
        traits=tuple(map(UserText.parse_json, values["traits"])),
        borrowed_talents=tuple(map(_parse_borrowed_talent, values["borrowed_talents"])),
        recovered_stats=tuple(values["recovered_stats"]),
        stat_constraints=tuple(map(parse_applied_constraint, values["stat_constraints"])),
    )
    return seat._replace(user_data=details)


class Mission(Base):
    __tablename__ = "missions"
    __table_args__ = (
        CheckConstraint("momentum BETWEEN 0 AND 6", name="momentum"),
        CheckConstraint("threat >= 0", name="threat"),
        Index("ix_missions_guild_id_is_running", "guild_id", "is_running"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds", index=False)
    # The home channel, in which the mission was started.
    channel_id = columns.define_big_integer()
    ruleset_key = columns.define_string()
    title = columns.define_user_text()
    is_running = columns.define_boolean(default=True)
    scene_count = columns.define_integer()
    momentum = columns.define_integer()
    threat = columns.define_integer()
    # The amounts that clamping removed from vetoes in the open scenes. See `rules.pools`.
    momentum_carry = columns.define_integer()
    threat_carry = columns.define_integer()
    # A key for each point of potency that a veto could not remove. See `rules.trait_vetoes`.
    trait_carries = columns.define_tuple(int)
    # The manual gains that did not fit. The next roll or the end of a scene discards them.
    momentum_overflow = columns.define_integer()
    vacated_seats = columns.define_tuple(_parse_vacated_seat)
    lasting_traits = columns.define_user_text_tuple()
    board_channel_id = columns.define_optional_big_integer()
    board_message_id = columns.define_optional_big_integer()

    game_masters: Mapped[list[GameMaster]] = columns.define_relationship(
        "GameMaster", cascade="all, delete-orphan", lazy="joined"
    )
    channels: Mapped[list[MissionChannel]] = columns.define_relationship(
        "MissionChannel", cascade="all, delete-orphan", order_by="MissionChannel.id"
    )
    participants: Mapped[list[Participant]] = columns.define_relationship(
        "Participant", back_populates="mission", order_by="Participant.id"
    )
    directives: Mapped[list[Belief]] = columns.define_relationship(
        "Belief",
        foreign_keys="Belief.mission_id",
        order_by="Belief.id",
        cascade="all, delete-orphan",
    )

    @property
    def gm_ids(self) -> list[int]:
        return [game_master.user_id for game_master in self.game_masters]

    @property
    def active_participants(self) -> list[Participant]:
        return [participant for participant in self.participants if participant.is_active]

    @property
    def crew(self) -> list[Participant]:
        return [
            participant
            for participant in self.participants
            if participant.status is ParticipantStatus.CREW
        ]

    def find_participant(self, character: Character) -> Participant | None:
        for participant in self.participants:
            if participant.character is character:
                return participant
        return None


class MissionChannel(Base):
    """The home channel of a mission, or a linked channel, thread or forum. Threads inherit it."""

    __tablename__ = "mission_channels"
    __table_args__ = (
        Index("ix_mission_channels_channel_id_is_active", "channel_id", "is_active"),
        columns.define_partial_unique_index(
            "one_running_mission_per_channel", "is_active", "channel_id"
        ),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds")
    mission_id = columns.define_foreign_key("missions")
    channel_id = columns.define_big_integer()
    parent_channel_id = columns.define_optional_big_integer()
    # False once the mission has ended or the channel is deleted.
    is_active = columns.define_boolean(default=True)


class GameMaster(Base):
    __tablename__ = "game_masters"
    __table_args__ = (UniqueConstraint("mission_id", "user_id"), AUTOINCREMENT_OPTIONS)

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions", index=False)
    user_id = columns.define_big_integer()


class ParticipantStatus(str, Enum):
    CREW = "crew"
    NPC = "npc"
    LEFT = "left"
    # In the crew when the mission ended.
    FINISHED = "finished"


class StatConstraint(str, Enum):
    """A condition that one stat imposes on the character's next test."""

    NO_SPEND = "no_spend"
    LAST_USE = "last_use"
    FORBIDDEN = "forbidden"


class AppliedConstraint(NamedTuple):
    """The constraint of one answer. It moves from the participant to the roll that consumes it."""

    # The answered dilemma's `answer_number`, or 0 if unknown.
    answer_number: int
    stat: str
    constraint: StatConstraint
    # The scene whose end removes the constraint.
    scene_number: int


class BorrowedTalent(NamedTuple):
    text: UserText
    scene_number: int


def _parse_borrowed_talent(data: JSONData) -> BorrowedTalent:
    return BorrowedTalent(UserText.parse_json(data["text"]), data["scene_number"])


def parse_applied_constraint(data: JSONData) -> AppliedConstraint:
    return AppliedConstraint(**data)._replace(constraint=StatConstraint(data["constraint"]))


class Participant(Base):
    """A character's state in one mission. It is retained after leaving, and reused on rejoining."""

    __tablename__ = "participants"
    __table_args__ = (
        CheckConstraint("determination BETWEEN 0 AND 3", name="determination"),
        UniqueConstraint("mission_id", "character_id"),
        Index("ix_participants_character_id_status", "character_id", "status"),
        columns.define_partial_unique_index(
            "one_running_mission_per_character", "status = 'crew'", "character_id"
        ),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions", index=False)
    character_id = columns.define_foreign_key("characters", index=False)
    status = columns.define_enum(ParticipantStatus)
    determination = columns.define_integer()
    determination_carry = columns.define_integer()
    has_acted = columns.define_boolean()
    # True if a Spend has `is_awaiting_roll`. Checking it saves each roll a query.
    has_awaiting_spends = columns.define_boolean()
    is_removed_by_gm = columns.define_boolean()
    # The sheet at the time of leaving, until the character rejoins.
    departure_sheet = columns.define_optional_json_value(SheetSnapshot.parse_obj)
    traits = columns.define_user_text_tuple()
    borrowed_talents = columns.define_tuple(_parse_borrowed_talent)
    recovered_stats = columns.define_tuple(str)
    answer_count = columns.define_integer()
    # Oldest first. Each lasts until a test consumes it or its scene ends.
    stat_constraints = columns.define_tuple(parse_applied_constraint)

    mission: Mapped[Mission] = columns.define_relationship("Mission", back_populates="participants")
    character: Mapped[Character] = columns.define_relationship(
        "Character", back_populates="participants", lazy="joined", innerjoin=True
    )
    # The character's beliefs and the mission's Directives, so that one join can load both.
    joined_beliefs: Mapped[list[Belief]] = columns.define_relationship(
        "Belief",
        primaryjoin="or_(Participant.character_id == foreign(Belief.character_id), "
        "Participant.mission_id == foreign(Belief.mission_id))",
        viewonly=True,
    )

    @property
    def is_active(self) -> bool:
        return self.status in (ParticipantStatus.CREW, ParticipantStatus.NPC)

    def activate_as(self, status: ParticipantStatus) -> None:
        self.status = status
        # The collection excludes participants that were inactive when it was loaded.
        participants = CHARACTER_PARTICIPANTS.get_value(self.character)
        if self not in participants:
            participants.append(self)


CHARACTER_PARTICIPANTS = AttachedRelationship[Character, list[Participant]](
    Character,
    "participants",
    relationship(
        Participant,
        back_populates="character",
        primaryjoin="and_(Character.id == Participant.character_id, "
        "Participant.status.in_(('crew', 'npc')))",
    ),
)
CROSSED_OUT_MISSION = AttachedRelationship[Belief, Mission | None](
    Belief,
    "crossed_out_mission",
    relationship(Mission, foreign_keys="Belief.crossed_out_mission_id"),
)


def list_participations(character: Character) -> list[Participant]:
    """Return the character's active participants: at most one, unless it is an NPC."""
    participants = CHARACTER_PARTICIPANTS.get_value(character)
    return [participant for participant in participants if participant.is_active]
