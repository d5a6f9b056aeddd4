"""Use cases that apply to any pending request."""
from bot.events.base import Event
from bot.models import Dilemma, Mission
from bot.models.requests import PENDING_STATUSES
from bot.rules import permissions, requests
from bot.rules.requests import PendingRequest
from bot.service import approvals, dilemmas
from bot.service.unit_of_work import UnitOfWork


def get_request(uow: UnitOfWork, is_approval: bool, request_id: int) -> PendingRequest:
    if is_approval:
        return uow.approvals.get_by_id(request_id)
    return uow.dilemmas.get_by_id(request_id)


def decline_request(uow: UnitOfWork, request: PendingRequest) -> None:
    requests.decline_request(uow.user_id, request)
    uow.record_event(create_status_event(request), request.mission, request.character)


def withdraw_request(uow: UnitOfWork, request: PendingRequest) -> None:
    requests.withdraw_request(uow.user_id, request)
    uow.record_event(create_status_event(request), request.mission, request.character)


def list_visible_requests(uow: UnitOfWork, mission: Mission) -> list[PendingRequest]:
    pending_requests = requests.list_pending_requests(mission)
    return [request for request in pending_requests if _is_visible(uow, request)]


def require_visible_request(uow: UnitOfWork, request: PendingRequest) -> None:
    if not _is_visible(uow, request):
        permissions.require_gm(request.mission, uow.user_id, "bring back that card")


def authorize_repost(uow: UnitOfWork, request: PendingRequest) -> None:
    require_visible_request(uow, request)
    requests.require_status(request, *PENDING_STATUSES)


def create_status_event(request: PendingRequest) -> Event:
    """Describe the request's current status, without its details."""
    if isinstance(request, Dilemma):
        return dilemmas.create_dilemma_event(request)
    return approvals.create_request_event(request, should_include_details=False)


def _is_visible(uow: UnitOfWork, request: PendingRequest) -> bool:
    character = request.character
    return (
        not character.is_npc
        or character.owner_id == uow.user_id
        or permissions.is_gm(request.mission, uow.user_id)
    )
