"""The lifecycle shared by dilemmas and approval requests. Each transition occurs once."""
from bot.models import (
    ApprovalRequest,
    Belief,
    Character,
    Dilemma,
    Mission,
    Participant,
    RequestStatus,
    Roll,
    Scene,
    TaskCall,
)
from bot.models.approvals import PENDING_APPROVALS, Proposal, RecoveryProposal
from bot.models.dilemmas import PENDING_DILEMMAS, UNANSWERED_DILEMMAS
from bot.models.task_calls import list_pending_task_calls
from bot.rules import limits, permissions
from bot.rules.errors import RuleError

PendingRequest = Dilemma | ApprovalRequest
# Everything that can wait for a user. A roll does while it is secret, and a scene in a conflict.
PendingCard = PendingRequest | TaskCall | Roll | Scene

_STATUS_ERRORS = {
    RequestStatus.AWAITING_APPROVAL: "That is waiting for the GM's approval.",
    RequestStatus.AWAITING_ANSWER: "That was approved, and is waiting for the player's answer.",
    RequestStatus.AWAITING_COMPLICATION: "That has already been answered.",
    RequestStatus.RESOLVED: "That has already been settled.",
    RequestStatus.DECLINED: "The GM declined that.",
    RequestStatus.WITHDRAWN: "That was withdrawn.",
    RequestStatus.VETOED: "The GM has vetoed that, so it no longer counts.",
    RequestStatus.EXPIRED: (
        "That has lapsed: the character left, or the words that it was about changed."
    ),
}


class DuplicateRequestError(RuleError):
    def __init__(self) -> None:
        super().__init__("You have already asked for that. /mission status leads back to it.")


def get_waiting_time(card: PendingCard) -> int:
    """Return the Unix time since which `card` has waited, or 0 if that is unknown."""
    if isinstance(card, Scene):
        return card.turn_order.turn_started_at if card.turn_order else 0
    return card.created_at


def list_pending_requests(mission: Mission) -> list[PendingRequest]:
    requests: list[PendingRequest] = [
        *PENDING_DILEMMAS.get_value(mission),
        *PENDING_APPROVALS.get_value(mission),
    ]
    return [request for request in requests if request.status.is_pending]


def list_pending_approvals(mission: Mission) -> list[ApprovalRequest]:
    return [
        request for request in PENDING_APPROVALS.get_value(mission) if request.status.is_pending
    ]


def list_task_dilemmas(call: TaskCall) -> list[Dilemma]:
    """Return the unanswered dilemmas that are tied to `call`."""
    # These are loaded with the call, unlike the mission's pending dilemmas.
    beliefs = [*call.character.beliefs, *call.mission.directives] if call.character else []
    dilemmas = (dilemma for belief in beliefs for dilemma in UNANSWERED_DILEMMAS.get_value(belief))
    return [dilemma for dilemma in dilemmas if dilemma.task_call is call]


def create_approval_request(
    mission: Mission, character: Character, proposal: Proposal
) -> ApprovalRequest:
    user_requests = [
        request
        for request in list_pending_approvals(mission)
        if request.character.owner_id == character.owner_id
    ]
    for request in user_requests:
        if request.character is character and request.proposal == proposal:
            raise DuplicateRequestError
    if len(user_requests) >= limits.MAX_PENDING_APPROVALS_PER_USER:
        raise RuleError(
            f"You have {len(user_requests)} requests waiting for the GM, which is the limit. "
            "Withdraw one: /mission status leads back to them."
        )
    return ApprovalRequest(
        mission=mission,
        character=character,
        proposal=proposal,
        status=RequestStatus.AWAITING_APPROVAL,
    )


def authorize_approval(user_id: int, request: PendingRequest) -> None:
    permissions.require_gm(request.mission, user_id, "approve that")
    require_status(request, RequestStatus.AWAITING_APPROVAL)


def require_status(request: PendingRequest | TaskCall, *expected_statuses: RequestStatus) -> None:
    permissions.require_running_mission(request.mission)
    if request.status not in expected_statuses:
        raise RuleError(f"{_STATUS_ERRORS[request.status]} /mission status shows what is open.")


def close_request(request: PendingRequest, status: RequestStatus) -> None:
    request.status = status
    if isinstance(request, Dilemma):
        request.belief = None


def decline_request(user_id: int, request: PendingRequest) -> None:
    permissions.require_gm(request.mission, user_id, "decline that")
    require_status(request, RequestStatus.AWAITING_APPROVAL)
    close_request(request, RequestStatus.DECLINED)


def withdraw_request(user_id: int, request: PendingRequest) -> None:
    """Withdraw a suggestion as the character's owner, or an offer as a GM."""
    require_status(request, RequestStatus.AWAITING_APPROVAL, RequestStatus.AWAITING_ANSWER)
    if request.status is RequestStatus.AWAITING_ANSWER:
        permissions.require_gm(request.mission, user_id, "withdraw an offer")
    else:
        permissions.require_owner(request.character, user_id, "withdraw their request")
    close_request(request, RequestStatus.WITHDRAWN)


def is_stale(request: PendingRequest) -> bool:
    """Return whether the subject of a pending request has changed, which an undo can cause."""
    if isinstance(request, ApprovalRequest):
        # The other proposals are compared with the current state when they are approved.
        if not isinstance(request.proposal, RecoveryProposal):
            return False
        belief = request.character.find_belief(request.proposal.stat)
        return not (belief and belief.is_crossed_out)
    if not request.participant.is_active:
        return True
    belief = request.belief
    return belief is not None and (belief.is_crossed_out or belief.text != request.belief_text)


def expire_requests(mission: Mission, character: Character | None = None) -> None:
    """Close the pending requests of `character`, or all of the mission's if None."""
    for request in list_pending_requests(mission):
        if character in (None, request.character):
            is_answered = request.status is RequestStatus.AWAITING_COMPLICATION
            close_request(request, RequestStatus.RESOLVED if is_answered else RequestStatus.EXPIRED)
    for call in list_pending_task_calls(mission):
        if character in (None, call.character):
            call.status = RequestStatus.EXPIRED


def expire_dilemmas(belief: Belief) -> None:
    for dilemma in list(UNANSWERED_DILEMMAS.get_value(belief)):
        close_request(dilemma, RequestStatus.EXPIRED)


def expire_recovery_requests(participant: Participant, stat: str) -> None:
    for request in list_pending_approvals(participant.mission):
        proposal = request.proposal
        is_match = isinstance(proposal, RecoveryProposal) and proposal.stat == stat
        if is_match and request.character is participant.character:
            close_request(request, RequestStatus.EXPIRED)
