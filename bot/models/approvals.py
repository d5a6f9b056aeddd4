"""Requests for a GM's approval, and the proposals that they contain."""
from __future__ import annotations

from typing import Literal

from sqlalchemy import and_
from sqlalchemy.orm import Mapped, relationship

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.characters import Character
from bot.models.locations import ChannelLocation
from bot.models.missions import Mission
from bot.models.requests import RequestStatus
from bot.models.serialization import JSONData, ValueObject
from bot.models.sheet_changes import BeliefChange, RatingChange, SheetSnapshot
from bot.models.user_text import UserText


class JoinProposal(ValueObject):
    kind: Literal["join"] = "join"
    # The sheet at the time of the request.
    sheet: SheetSnapshot


class RecoveryProposal(ValueObject):
    kind: Literal["recovery"] = "recovery"
    stat: str
    # The Drive that swaps scores with `stat`, if the player shifts priorities.
    raised_stat: str | None
    statement: UserText


class SheetProposal(ValueObject):
    """Changes to beliefs, and to the ratings of stats that can have a belief."""

    kind: Literal["sheet"] = "sheet"
    belief_changes: tuple[BeliefChange, ...] = ()
    rating_changes: tuple[RatingChange, ...] = ()


Proposal = JoinProposal | RecoveryProposal | SheetProposal

_PROPOSAL_CLASSES: dict[str, type[Proposal]] = {
    "join": JoinProposal,
    "recovery": RecoveryProposal,
    "sheet": SheetProposal,
}


def _parse_proposal(data: JSONData) -> Proposal:
    return _PROPOSAL_CLASSES[data["kind"]].parse_obj(data)


class ApprovalRequest(Base):
    __tablename__ = "approval_requests"
    __table_args__ = AUTOINCREMENT_OPTIONS

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions")
    character_id = columns.define_foreign_key("characters")
    proposal = columns.define_json_value(_parse_proposal)
    # Where the request was posted.
    location = columns.define_json_value(lambda data: ChannelLocation(**data))
    # Unix time, or 0 if unknown.
    created_at = columns.define_big_integer(default=0)
    status = columns.define_enum(RequestStatus)

    mission: Mapped[Mission] = columns.define_relationship(
        "Mission", back_populates="pending_approvals"
    )
    character: Mapped[Character] = columns.define_relationship(
        "Character", lazy="joined", innerjoin=True
    )


PENDING_APPROVALS = AttachedRelationship[Mission, list[ApprovalRequest]](
    Mission,
    "pending_approvals",
    relationship(
        ApprovalRequest,
        back_populates="mission",
        order_by=ApprovalRequest.id,
        primaryjoin=and_(
            Mission.id == ApprovalRequest.mission_id,
            ApprovalRequest.status == RequestStatus.AWAITING_APPROVAL,
        ),
    ),
)
