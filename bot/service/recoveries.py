"""Recovering a crossed-out Drive."""
from bot.events.characters import RecoveryUpdated
from bot.models import ApprovalRequest, Character, RequestStatus
from bot.models.approvals import RecoveryProposal
from bot.rules import beliefs, recoveries, sheet_diffs
from bot.service import approvals
from bot.service.beliefs import parse_belief_text
from bot.service.characters import record_sheet_event
from bot.service.sheet_log import log_in_other_mission
from bot.service.unit_of_work import UnitOfWork


def recover_stat(
    uow: UnitOfWork,
    character: Character,
    stat: str,
    raw_text: str | None,
    raised_stat: str | None = None,
) -> ApprovalRequest | None:
    """Apply the recovery, or return a request if it needs a GM's approval."""
    belief = recoveries.get_crossed_out_belief(character, stat)
    mission = beliefs.find_related_mission(character, belief)
    statement = parse_belief_text(raw_text or "", is_required=False)
    old_sheet = sheet_diffs.create_snapshot(character)
    request = recoveries.recover_stat(uow.user_id, character, stat, statement, raised_stat)
    if request:
        approvals.record_request(uow, uow.add_model(request))
        return request
    proposal = RecoveryProposal(
        stat=stat, raised_stat=raised_stat, statement=character.attribute_belief_text(statement)
    )
    event = RecoveryUpdated(
        character_name=character.attributed_name,
        stat=stat,
        status=RequestStatus.RESOLVED,
        plan=approvals.create_recovery_plan(character, proposal),
    )
    record_sheet_event(uow, event, character, mission)
    log_in_other_mission(uow, character, old_sheet)
    return None
