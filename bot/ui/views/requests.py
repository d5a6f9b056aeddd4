"""The message of a dilemma or approval request, and lists of pending requests."""
from typing import Iterable, Sequence

from discord import ButtonStyle

from bot.events.characters import SheetRequestUpdated
from bot.models import (
    ApprovalRequest,
    Character,
    Choice,
    Dilemma,
    Mission,
    RequestStatus,
    ResourceChange,
)
from bot.models.user_text import EMPTY_TEXT
from bot.rules import permissions
from bot.rules.dilemmas import get_final_choice
from bot.rules.privacy import Audience
from bot.rules.requests import PendingRequest
from bot.rules.rulesets import get_ruleset
from bot.rules.text import format_count, truncate_text
from bot.service.cards import COMPLICATION_PROMPT_TABLE, CardKey, create_card_key
from bot.service.dilemmas import create_complication_event
from bot.service.requests import create_status_event
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.markup import escape_text
from bot.ui.payloads import Button, ButtonLine, MessagePayload
from bot.ui.views import approvals, dilemmas
from bot.ui.views.characters import render_sheet
from bot.ui.views.common import format_event


def render_request(
    uow: UnitOfWork, request: PendingRequest, *, is_update: bool = False, is_ephemeral: bool = False
) -> MessagePayload:
    """Render `request` in its current status, and mention the users who must respond."""
    character, audience = request.character, uow.get_channel_audience(request.mission)
    is_ephemeral |= isinstance(request, ApprovalRequest) and character.is_npc
    if is_ephemeral:
        audience = uow.get_user_audience(request.mission).grant_privilege(character.owner_id)
    payload = MessagePayload(
        format_request_status(audience, request, uow.resource_changes),
        get_ruleset(character),
        is_ephemeral=is_ephemeral,
        is_update=is_update,
        card_key=create_card_key(request),
    )
    if isinstance(request, Dilemma):
        payload.title = dilemmas.format_dilemma_title(request)
        payload.lines = dilemmas.format_dilemma_lines(audience, request)
        payload.buttons = dilemmas.create_dilemma_buttons(request)
    else:
        payload.title = approvals.format_approval_title(request)
        payload.lines = approvals.format_approval_lines(uow, audience, request)
        payload.source = custom_ids.ShowApproval(request.id)
    if request.status is RequestStatus.AWAITING_APPROVAL:
        payload.mentioned_user_ids = request.mission.gm_ids
        payload.buttons = create_approval_buttons(request)
    elif request.status is RequestStatus.AWAITING_ANSWER:
        payload.mentioned_user_ids = [character.owner_id]
    else:
        payload.waiting_user_ids = [character.owner_id, *_list_offering_gm_ids(request)]
    return payload


def render_sheet_or_request(
    uow: UnitOfWork, character: Character, request: ApprovalRequest | None
) -> MessagePayload:
    """Render the result of an action on a sheet, which is `request` if it needs approval."""
    if request is None:
        payload = render_sheet(uow, character)
        payload.waiting_user_ids = [character.owner_id]
        return payload
    payload = render_request(uow, request)
    if uow.result and isinstance(uow.result.event, SheetRequestUpdated):
        if not (diff := uow.result.event.applied_diff).is_empty:
            payload.content += (
                f" Already changed: {format_event(uow.get_channel_audience(request.mission), diff)}"
            )
    return payload


def render_answer(uow: UnitOfWork, dilemma: Dilemma) -> MessagePayload:
    payload = render_request(uow, dilemma, is_update=True)
    needs_name = dilemma.status is RequestStatus.AWAITING_COMPLICATION
    if needs_name and not permissions.is_gm(dilemma.mission, uow.user_id):
        # Message edits do not trigger mention notifications.
        payload.followups = [render_complication_prompt(uow, dilemma)]
    return payload


def render_complication_prompt(uow: UnitOfWork, dilemma: Dilemma) -> MessagePayload:
    """Render the message that asks the GM for a complication. It never displays the dilemma."""
    character_name = escape_text(dilemma.character.name)
    payload = MessagePayload(
        f"{character_name} no longer needs a complication.",
        card_key=CardKey(COMPLICATION_PROMPT_TABLE, dilemma.id),
    )
    if dilemma.status is RequestStatus.AWAITING_COMPLICATION:
        payload.content = f"{character_name} complies. What goes wrong?"
        custom_id = custom_ids.AnswerComplicationPrompt(dilemma.id)
        payload.buttons = [
            dilemmas.create_complication_button(dilemma)._replace(custom_id=custom_id)
        ]
        payload.mentioned_user_ids = _list_offering_gm_ids(dilemma) or dilemma.mission.gm_ids
    elif get_final_choice(dilemma) is Choice.COMPLY and dilemma.complication:
        audience = uow.get_channel_audience(dilemma.mission)
        payload.content = format_event(audience, create_complication_event(dilemma))
        payload.waiting_user_ids = [dilemma.character.owner_id]
    return payload


def render_approval(uow: UnitOfWork, request: PendingRequest) -> MessagePayload:
    if request.status is not RequestStatus.AWAITING_ANSWER:
        return render_request(uow, request, is_update=True)
    # Message edits do not trigger mention notifications, so the offer is sent as a new message.
    return MessagePayload(
        f"The GM agrees to {escape_text(request.character.name)}'s dilemma. The offer is below.",
        is_update=True,
        followups=[render_request(uow, request)],
    )


def render_request_list(
    uow: UnitOfWork, mission: Mission, requests: Sequence[PendingRequest]
) -> MessagePayload:
    return MessagePayload(
        f"{format_count(len(requests), 'open card')} that you can bring back.",
        get_ruleset(mission),
        lines=format_request_lines(uow.get_user_audience(mission), requests),
        is_ephemeral=True,
        source=custom_ids.ListPendingRequests(mission.id),
    )


def format_request_status(
    audience: Audience, request: PendingRequest, resource_changes: Iterable[ResourceChange] = ()
) -> str:
    event = create_status_event(request)
    if isinstance(request, Dilemma) and not audience.can_read(request.belief_text):
        event = event.copy(update={"belief_text": EMPTY_TEXT})
    return format_event(audience, event, resource_changes)


def format_request_lines(
    audience: Audience, requests: Sequence[PendingRequest]
) -> list[ButtonLine]:
    lines = []
    for number, request in enumerate(requests, start=1):
        text = f"{number}: {format_request_status(audience, request)}"
        if request.status is RequestStatus.AWAITING_COMPLICATION:
            text += " Its complication needs a name."
        label = f"Open {number}: {truncate_text(request.character.name, 24)}"
        lines.append(ButtonLine(text, [_create_button(label, custom_ids.RepostRequest, request)]))
    return lines


def _list_offering_gm_ids(request: PendingRequest) -> list[int]:
    if isinstance(request, Dilemma) and permissions.is_gm(request.mission, request.user_id):
        return [request.user_id]
    return []


def create_approval_buttons(request: PendingRequest) -> list[Button]:
    return [
        _create_button("Approve", custom_ids.ApproveRequest, request, ButtonStyle.success),
        _create_button("Decline", custom_ids.DeclineRequest, request),
        _create_button("Withdraw", custom_ids.WithdrawRequest, request),
    ]


def _create_button(
    label: str,
    id_class: type[custom_ids.RequestAction],
    request: PendingRequest,
    style: ButtonStyle = ButtonStyle.secondary,
) -> Button:
    return Button(label, id_class(isinstance(request, ApprovalRequest), request.id), style)
