"""The embed of an approval request, for each type of proposal."""
from functools import partial

from bot.events.characters import RecoveryUpdated
from bot.events.descriptions.characters import describe_recovery_plan
from bot.models import ApprovalRequest, Character, RequestStatus
from bot.models.approvals import JoinProposal, RecoveryProposal, SheetProposal
from bot.rules import belief_limits, participants, sheet_proposals, vacated_seats
from bot.rules.participants import JoinRestriction
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.service.approvals import create_join_event, create_recovery_plan
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.sheet import create_sheet
from bot.ui.markup import escape_text
from bot.ui.payloads import Line
from bot.ui.views.characters import format_sheet
from bot.ui.views.common import format_belief, format_determination, format_event, format_text

_RESTRICTION_DESCRIPTIONS = {
    JoinRestriction.FURTHER_CHARACTER: "This player has already brought a character.",
    JoinRestriction.REMOVED_BY_GM: "A GM unseated this player.",
    JoinRestriction.ERASED_REMOVAL: "A player whom a GM unseated has erased their data, so every "
    "new player needs approval.",
    JoinRestriction.CHANGED_BELIEFS: "The {beliefs} have changed since they left.",
    JoinRestriction.EXTRA_BELIEFS: "They {verb} {count} {beliefs}, and this server plays with "
    "{limit}. Approving allows more in this channel from now on.",
}
_EXPIRY_DESCRIPTION = (
    "Nothing was changed, because the sheet or the table has moved on. The player can ask again.\n"
)


def format_approval_title(request: ApprovalRequest) -> str:
    character_name, proposal = escape_text(request.character.name), request.proposal
    if isinstance(proposal, RecoveryProposal):
        return f"{character_name} reflects on {proposal.stat}"
    if isinstance(proposal, SheetProposal):
        return f"A change to {character_name}'s sheet"
    return character_name


def format_approval_lines(
    uow: UnitOfWork, audience: Audience, request: ApprovalRequest
) -> list[Line]:
    lines = _format_proposal_lines(uow, audience, request)
    return [_EXPIRY_DESCRIPTION, *lines] if request.status is RequestStatus.EXPIRED else lines


def format_approval_summary(
    uow: UnitOfWork, audience: Audience, request: ApprovalRequest
) -> list[str]:
    """Return what a pending request asks for, without the whole sheet of a request to join."""
    if isinstance(request.proposal, RecoveryProposal):
        return _format_recovery_lines(audience, request, request.proposal)
    if isinstance(request.proposal, SheetProposal):
        return [
            *_format_sheet_change_lines(audience, request.proposal),
            *_format_belief_limit_warning(uow, request, request.proposal),
        ]
    lines = _format_join_reasons(uow, audience, request)
    if vacated_seats.find_seat(request.mission, request.character):
        beliefs = request.character.beliefs
        lines += [f"• {belief.name}: {format_belief(belief)}" for belief in beliefs]
    return lines


def _format_proposal_lines(
    uow: UnitOfWork, audience: Audience, request: ApprovalRequest
) -> list[Line]:
    if not isinstance(request.proposal, JoinProposal):
        return [*format_approval_summary(uow, audience, request)]
    status_lines = _format_join_reasons(uow, audience, request) if request.status.is_pending else []
    participant = request.mission.find_participant(request.character)
    if participant and request.status is RequestStatus.RESOLVED:
        status_lines.append(f"Determination {format_determination(participant.determination)}")
    return [*status_lines, *format_sheet(create_sheet(request.character))]


def _format_sheet_change_lines(audience: Audience, proposal: SheetProposal) -> list[str]:
    """Return a line per belief, because a line is never split across pages."""
    partial_proposals = [
        SheetProposal(rating_changes=proposal.rating_changes),
        *(SheetProposal(belief_changes=(change,)) for change in proposal.belief_changes),
    ]
    return [line for part in partial_proposals if (line := format_event(audience, part))]


def _format_belief_limit_warning(
    uow: UnitOfWork, request: ApprovalRequest, proposal: SheetProposal
) -> list[str]:
    character, added_count = request.character, sheet_proposals.count_added_beliefs(proposal)
    if not request.status.is_pending or added_count <= 0:
        return []
    belief_limit = uow.get_guild().belief_limit
    if not belief_limits.is_over_limit(request.mission, character, belief_limit, added_count):
        return []
    return [
        _format_restriction(JoinRestriction.EXTRA_BELIEFS, character, belief_limit, added_count)
    ]


def _format_restriction(
    restriction: JoinRestriction, character: Character, belief_limit: int, added_count: int = 0
) -> str:
    return _RESTRICTION_DESCRIPTIONS[restriction].format(
        beliefs=get_ruleset(character).beliefs_label,
        verb="would have" if added_count else "have",
        count=len(character.beliefs) + added_count,
        limit=belief_limit,
    )


def _format_recovery_lines(
    audience: Audience, request: ApprovalRequest, proposal: RecoveryProposal
) -> list[str]:
    event = RecoveryUpdated(
        character_name=request.character.attributed_name,
        stat=proposal.stat,
        status=request.status,
        plan=create_recovery_plan(request.character, proposal),
    )
    lines = [describe_recovery_plan(event, partial(format_text, audience))]
    if request.status.is_pending:
        lines.append("GM: was this a scene of reflection, with no Determination in play?")
    return lines


def _format_join_reasons(
    uow: UnitOfWork, audience: Audience, request: ApprovalRequest
) -> list[str]:
    mission, character = request.mission, request.character
    belief_limit = uow.get_guild().belief_limit
    lines = [
        _format_restriction(restriction, character, belief_limit)
        for restriction in participants.list_join_restrictions(mission, character, belief_limit)
    ]
    event = create_join_event(mission, character)
    if event.takeover:
        lines += [
            format_event(audience, event.takeover.copy(update={"traits": ()})),
            *(f"Inherits “{format_text(audience, text)}”." for text in event.takeover.traits),
            f"The old {get_ruleset(character).beliefs_label} were deleted, so check all of these.",
        ]
    diff = event.absence_diff
    return lines if diff.is_empty else [*lines, format_event(audience, diff)]
