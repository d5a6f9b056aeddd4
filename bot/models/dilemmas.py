"""Dilemmas: offers of Determination that test one belief."""
from __future__ import annotations

from enum import Enum

from sqlalchemy import Index, UniqueConstraint, and_
from sqlalchemy.orm import Mapped, relationship

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.characters import Belief, BeliefHistoryEntry, Character
from bot.models.journal import ResourceChange
from bot.models.locations import ChannelLocation, MessageLocation
from bot.models.missions import Mission, Participant
from bot.models.requests import PENDING_STATUSES, RequestStatus
from bot.models.rolls import Roll
from bot.models.scenes import Scene
from bot.models.task_calls import TaskCall


class Choice(str, Enum):
    """The values appear in posted custom ids."""

    COMPLY = "Comply"
    CHALLENGE = "Challenge"
    REFUSE = "Refuse"


class TestScope(str, Enum):
    """The test that a dilemma's answer applies to."""

    NEXT = "Next"
    LAST = "Last"
    NONE = "None"


class Dilemma(Base):
    __tablename__ = "dilemmas"
    __table_args__ = (
        UniqueConstraint("belief_id", "participant_id"),
        Index("ix_dilemmas_mission_id_status", "mission_id", "status"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions", index=False)
    participant_id = columns.define_foreign_key("participants")
    # Null once answered or closed, so the unique constraint covers unanswered dilemmas only.
    belief_id = columns.define_optional_foreign_key("beliefs", index=False)
    roll_id = columns.define_optional_foreign_key("rolls")
    task_call_id = columns.define_optional_foreign_key("task_calls")
    history_entry_id = columns.define_optional_foreign_key("belief_history_entries")
    # The scene of the answer, or of the offer until it is answered.
    scene_id = columns.define_foreign_key("scenes")
    # The GM who made or approved the offer, or 0 if there is none.
    user_id = columns.define_big_integer(default=0)
    # Unix time, or 0 if unknown.
    created_at = columns.define_big_integer(default=0)
    # The post that `situation` quotes.
    post = columns.define_optional_json_value(lambda data: MessageLocation(**data))
    belief_kind = columns.define_string()
    stat = columns.define_optional_string()
    belief_text = columns.define_user_text()
    situation = columns.define_user_text()
    complication = columns.define_user_text()
    test_scope = columns.define_enum(TestScope)
    status = columns.define_enum(RequestStatus)
    choice = columns.define_optional_enum(Choice)
    # The position among the participant's answers that constrain a test, starting at 1.
    answer_number = columns.define_optional_integer()
    is_answer_recorded_by_gm = columns.define_boolean()
    # Determination, or Threat for an NPC, before and after the answer.
    balance_before = columns.define_integer()
    balance_after = columns.define_integer()
    # How its veto changed each carry, which is the part of the veto that was not applied.
    carry_changes = columns.define_tuple(lambda data: ResourceChange(**data))

    mission: Mapped[Mission] = columns.define_relationship(
        "Mission", back_populates="pending_dilemmas"
    )
    participant: Mapped[Participant] = columns.define_relationship("Participant")
    belief: Mapped[Belief | None] = columns.define_relationship(
        "Belief", back_populates="unanswered_dilemmas"
    )
    roll: Mapped[Roll | None] = columns.define_relationship("Roll")
    task_call: Mapped[TaskCall | None] = columns.define_relationship("TaskCall")
    scene: Mapped[Scene] = columns.define_relationship("Scene")
    history_entry: Mapped[BeliefHistoryEntry | None] = columns.define_relationship(
        "BeliefHistoryEntry"
    )

    @property
    def character(self) -> Character:
        return self.participant.character

    @property
    def location(self) -> ChannelLocation:
        return self.scene.location


PENDING_DILEMMAS = AttachedRelationship[Mission, list[Dilemma]](
    Mission,
    "pending_dilemmas",
    relationship(
        Dilemma,
        back_populates="mission",
        order_by=Dilemma.id,
        primaryjoin=and_(Mission.id == Dilemma.mission_id, Dilemma.status.in_(PENDING_STATUSES)),
    ),
)
# join_depth covers the longest eager path, from Roll. Without it SQLAlchemy stops at the cycle
# Dilemma -> Belief -> Dilemma.
UNANSWERED_DILEMMAS = AttachedRelationship[Belief, list[Dilemma]](
    Belief,
    "unanswered_dilemmas",
    relationship(Dilemma, back_populates="belief", lazy="joined", join_depth=4),
)
