"""Queries on what is pending in all of a user's missions."""
from sqlalchemy import Boolean, func, not_, or_, select, true
from sqlalchemy.sql import ColumnElement, Select

from bot.models import (
    ApprovalRequest,
    Character,
    Dilemma,
    GameMaster,
    Mission,
    Participant,
    ParticipantStatus,
    Roll,
    Scene,
    TaskCall,
)
from bot.models.requests import PENDING_STATUSES
from bot.repositories.base import USER_ID, Repository, load_joined
from bot.repositories.characters import IS_OWNED
from bot.repositories.missions import IS_MISSION_IN_GUILD
from bot.rules.requests import PendingCard, PendingRequest, get_waiting_time

MAX_LISTED_REQUESTS = 100

_game_master = GameMaster.__table__.alias().c
_IS_GM = Mission.id.in_(select(_game_master.mission_id).where(_game_master.user_id == USER_ID))


def _select_for_user(model: type[PendingCard], is_own: "ColumnElement[Boolean]") -> Select:
    return (
        select(model)
        .join(model.mission)
        .where(IS_MISSION_IN_GUILD & Mission.is_running)
        .where(or_(is_own, _IS_GM))
        .order_by(model.id)
        .limit(MAX_LISTED_REQUESTS)
    )


def _select_pending(
    model: type[PendingRequest | TaskCall], is_own: "ColumnElement[Boolean]" = IS_OWNED
) -> Select:
    return _select_for_user(model, is_own).where(model.__table__.c.status.in_(PENDING_STATUSES))


_DILEMMAS = (
    _select_pending(Dilemma)
    .join(Dilemma.participant)
    .join(Participant.character)
    .join(Dilemma.scene)
    .options(load_joined(Dilemma.participant, Participant.character), load_joined(Dilemma.scene))
)
_APPROVALS = _select_pending(ApprovalRequest).join(
    Character, Character.id == ApprovalRequest.character_id
)
_OWN_CREW = (
    select(Participant.id)
    .join(Participant.character)
    .where(IS_OWNED & (Participant.status == ParticipantStatus.CREW))
)
_CAN_ROLL_CALL = (
    _OWN_CREW.where(Participant.mission_id == TaskCall.mission_id)
    .where(func.coalesce(TaskCall.participant_id, Participant.id) == Participant.id)
    .exists()
)
_TASK_CALLS = _select_pending(TaskCall, _CAN_ROLL_CALL)
_SECRET_ROLLS = _select_for_user(Roll, Roll.user_id == USER_ID).where(
    (Roll.is_secret == true()) & not_(Roll.is_vetoed)
)
_CONFLICTS = _select_for_user(
    Scene, _OWN_CREW.where(Participant.mission_id == Scene.mission_id).exists()
).where(Scene.is_open & Scene.is_in_conflict)


class RequestRepository(Repository):
    def list_pending_for_user(self) -> list[PendingCard]:
        """Return the oldest requests of the user's characters and of the missions that they run."""
        requests: list[PendingCard] = [
            *self._fetch_all(Dilemma, _DILEMMAS),
            *self._fetch_all(ApprovalRequest, _APPROVALS),
            *self._fetch_all(TaskCall, _TASK_CALLS),
            *self._fetch_all(Roll, _SECRET_ROLLS),
            *self._fetch_all(Scene, _CONFLICTS),
        ]
        return sorted(requests, key=get_waiting_time)[:MAX_LISTED_REQUESTS]
