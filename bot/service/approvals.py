"""Recording and approving requests for a GM's approval."""
from bot.events.base import Event
from bot.events.characters import RecoveryPlan, RecoveryUpdated, SheetRequestUpdated
from bot.events.missions import CharacterJoined, JoinRequestUpdated, SeatTakeover
from bot.models import ApprovalRequest, Character, Mission, RequestStatus, UserText
from bot.models.approvals import JoinProposal, RecoveryProposal, SheetProposal
from bot.models.user_text import EMPTY_TEXT
from bot.rules import approvals, participants, recoveries, sheet_diffs, vacated_seats
from bot.service.sheet_log import log_in_other_mission
from bot.service.unit_of_work import UnitOfWork


def approve_request(uow: UnitOfWork, request_id: int) -> ApprovalRequest:
    request = uow.approvals.get_by_id(request_id)
    old_sheet, details = sheet_diffs.create_snapshot(request.character), {}
    if isinstance(request.proposal, JoinProposal):
        details = dict(create_join_event(request.mission, request.character))
    approvals.approve_request(uow.user_id, request, uow.get_guild().belief_limit)
    if request.status is RequestStatus.RESOLVED:
        attribute_text = request.character.attribute_belief_text
        request.proposal = approvals.map_proposed_text(request.proposal, attribute_text)
    else:
        details.clear()
    if participant := request.mission.find_participant(request.character):
        # A backref does not add a new participant to the session.
        uow.add_model(participant)
    record_request(uow, request, **details)
    log_in_other_mission(uow, request.character, old_sheet)
    return request


def record_request(uow: UnitOfWork, request: ApprovalRequest, **event_fields: object) -> None:
    """Record the request's current status. `event_fields` are added to its event."""
    character = request.character
    if request.status.is_pending:
        request.location, request.created_at = uow.get_mission_location(request.mission), uow.now
        if not character.is_npc:
            _restrict_proposed_text(uow, request)
    event = create_request_event(request).copy(update=event_fields)
    uow.record_event(event, request.mission, character, is_secret=character.is_npc)


def create_request_event(request: ApprovalRequest, *, should_include_details: bool = True) -> Event:
    character, proposal, status = request.character, request.proposal, request.status
    name, ruleset_key = character.attributed_name, character.ruleset_key
    should_include_details &= status.is_pending or status is RequestStatus.RESOLVED
    if isinstance(proposal, RecoveryProposal):
        plan = create_recovery_plan(character, proposal) if should_include_details else None
        return RecoveryUpdated(character_name=name, stat=proposal.stat, status=status, plan=plan)
    if isinstance(proposal, SheetProposal):
        proposal = proposal if should_include_details else SheetProposal()
        return SheetRequestUpdated(character_name=name, status=status, proposal=proposal)
    if status is RequestStatus.RESOLVED:
        return CharacterJoined(ruleset_key=ruleset_key, character_name=name)
    return JoinRequestUpdated(ruleset_key=ruleset_key, character_name=name, status=status)


def create_join_event(mission: Mission, character: Character) -> CharacterJoined:
    """Describe a join before it is applied, which discards the state that this compares."""
    seat = vacated_seats.find_seat_details(mission, character)
    return CharacterJoined(
        ruleset_key=mission.ruleset_key,
        character_name=character.attributed_name,
        absence_diff=participants.compute_absence_diff(mission, character),
        takeover=seat and SeatTakeover(previous_name=seat.character_name, traits=seat.traits),
    )


def create_recovery_plan(character: Character, proposal: RecoveryProposal) -> RecoveryPlan:
    return RecoveryPlan(
        raised_stat=proposal.raised_stat,
        statement_stat=recoveries.get_statement_stat(
            character, proposal.stat, proposal.raised_stat
        ),
        statement=proposal.statement,
    )


def _restrict_proposed_text(uow: UnitOfWork, request: ApprovalRequest) -> None:
    """Until it is approved, proposed text belongs to the channel where the request is posted."""

    def attribute_text(text: str) -> UserText:
        if not text:
            return EMPTY_TEXT
        if uow.is_in_mission(request.mission):
            return uow.attribute_to_actor(text)
        return UserText(text, uow.user_id, request.mission.channel_id)

    request.proposal = approvals.map_proposed_text(request.proposal, attribute_text)
