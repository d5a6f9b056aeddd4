"""Approving a request, for each type of proposal."""
from typing import Callable

from bot.models import ApprovalRequest, RequestStatus, UserText
from bot.models.approvals import JoinProposal, Proposal, RecoveryProposal, SheetProposal
from bot.rules import participants, recoveries, requests, sheet_proposals


def approve_request(user_id: int, request: ApprovalRequest, belief_limit: int) -> None:
    """Apply the proposal as the GM, or expire the request if the proposal is outdated."""
    requests.authorize_approval(user_id, request)
    character, proposal = request.character, request.proposal
    if _is_outdated(request):
        requests.close_request(request, RequestStatus.EXPIRED)
        return
    if isinstance(proposal, RecoveryProposal):
        recoveries.apply_recovery(
            user_id, character, proposal.stat, proposal.statement, proposal.raised_stat
        )
    elif isinstance(proposal, SheetProposal):
        sheet_proposals.apply_proposal(user_id, character, proposal, belief_limit)
    else:
        participants.admit_character(request.mission, character, belief_limit)
    requests.close_request(request, RequestStatus.RESOLVED)


def map_proposed_text(proposal: Proposal, transform_text: Callable[[str], UserText]) -> Proposal:
    """Return `proposal` with `transform_text` applied to the text that is not on the sheet yet."""
    if isinstance(proposal, RecoveryProposal):
        return proposal.copy(update={"statement": transform_text(proposal.statement)})
    if isinstance(proposal, SheetProposal):
        changes = (
            change.copy(update={"new_text": transform_text(change.new_text)})
            for change in proposal.belief_changes
        )
        return proposal.copy(update={"belief_changes": tuple(changes)})
    return proposal


def _is_outdated(request: ApprovalRequest) -> bool:
    if isinstance(request.proposal, SheetProposal):
        return sheet_proposals.is_outdated(request.mission, request.character, request.proposal)
    if isinstance(request.proposal, JoinProposal):
        return participants.is_outdated(request.character, request.proposal)
    return False
