"""Task calls: a GM's requests for a roll."""
from __future__ import annotations

from sqlalchemy import Index, and_
from sqlalchemy.orm import Mapped, relationship

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.characters import Character
from bot.models.locations import ChannelLocation
from bot.models.missions import Mission, Participant, parse_applied_constraint
from bot.models.requests import RequestStatus
from bot.models.tracks import Track


class TaskCall(Base):
    __tablename__ = "task_calls"
    __table_args__ = (
        Index("ix_task_calls_mission_id_status", "mission_id", "status"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions", index=False)
    # Null while any member of the crew may roll.
    participant_id = columns.define_optional_foreign_key("participants")
    track_id = columns.define_optional_foreign_key("tracks")
    # The GM who called for the roll.
    user_id = columns.define_big_integer()
    created_at = columns.define_big_integer(default=0)
    location = columns.define_json_value(lambda data: ChannelLocation(**data))
    # Each operand is a stat's name or a number. The player chooses the first if it is null.
    first_operand = columns.define_optional_string()
    second_operand = columns.define_string()
    description = columns.define_user_text()
    difficulty = columns.define_optional_integer()
    complication_threshold = columns.define_integer(default=20)
    # From the answers to this task's dilemmas. They apply to no other roll.
    stat_constraints = columns.define_tuple(parse_applied_constraint)
    status = columns.define_enum(RequestStatus)

    mission: Mapped[Mission] = columns.define_relationship(
        "Mission", back_populates="pending_task_calls"
    )
    participant: Mapped[Participant | None] = columns.define_relationship("Participant")
    track: Mapped[Track | None] = columns.define_relationship("Track")

    @property
    def character(self) -> Character | None:
        return self.participant.character if self.participant else None

    @property
    def stats_label(self) -> str:
        return " + ".join(filter(None, (self.first_operand, self.second_operand)))


_PENDING_TASK_CALLS = AttachedRelationship[Mission, list[TaskCall]](
    Mission,
    "pending_task_calls",
    relationship(
        TaskCall,
        back_populates="mission",
        order_by=TaskCall.id,
        primaryjoin=and_(
            Mission.id == TaskCall.mission_id, TaskCall.status == RequestStatus.AWAITING_ANSWER
        ),
    ),
)


def list_pending_task_calls(mission: Mission) -> list[TaskCall]:
    return [call for call in _PENDING_TASK_CALLS.get_value(mission) if call.status.is_pending]
