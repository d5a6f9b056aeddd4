"""Queries on approval requests."""
from sqlalchemy import select

from bot.models import ApprovalRequest, Character, RequestStatus
from bot.repositories.base import CHARACTER_ID, ROW_ID, Repository, load_joined
from bot.repositories.missions import IS_MISSION_IN_GUILD

_IN_GUILD = (
    select(ApprovalRequest)
    .join(ApprovalRequest.mission)
    .where(IS_MISSION_IN_GUILD)
    .options(load_joined(ApprovalRequest.mission))
)
_BY_ID = _IN_GUILD.where(ApprovalRequest.id == ROW_ID)
_PENDING_BY_CHARACTER = _IN_GUILD.where(ApprovalRequest.character_id == CHARACTER_ID).where(
    ApprovalRequest.status == RequestStatus.AWAITING_APPROVAL
)


class ApprovalRepository(Repository):
    def get_by_id(self, request_id: int) -> ApprovalRequest:
        return self._fetch_by_id(ApprovalRequest, _BY_ID, request_id)

    def list_pending_for_character(self, character: Character) -> list[ApprovalRequest]:
        return self._fetch_all(ApprovalRequest, _PENDING_BY_CHARACTER, character_id=character.id)
