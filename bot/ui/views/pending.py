"""The list of a user's pending cards."""
from typing import Mapping, Sequence

from bot.models import ApprovalRequest, RequestStatus, Roll, Scene, TaskCall
from bot.models.locations import MessageLocation
from bot.rules.requests import PendingCard, get_waiting_time
from bot.service.cards import CardKey, create_card_key
from bot.service.pending import PendingItem
from bot.service.requests import create_status_event
from bot.service.roll_events import create_roll_result
from bot.service.task_calls import create_call_event
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.markup import escape_text, format_message_url
from bot.ui.payloads import Button, ButtonLine, Line, MessagePayload
from bot.ui.remote_actions import create_remote_buttons
from bot.ui.views import approvals, dilemmas, task_calls
from bot.ui.views.common import format_event, format_section
from bot.ui.views.requests import create_approval_buttons
from bot.ui.views.rolls import create_reveal_button
from bot.ui.views.turn_orders import create_turn_buttons, format_round_status


def render_pending_list(
    uow: UnitOfWork, items: Sequence[PendingItem], messages: Mapping[CardKey, MessageLocation]
) -> MessagePayload:
    if not items:
        return MessagePayload("Nothing waits for you, and you wait for nothing.", is_ephemeral=True)
    own_lines: list[Line] = []
    other_lines: list[Line] = []
    for number, item in enumerate(items, start=1):
        suffix = f" {number}" if len(items) > 1 else ""
        buttons = [
            button._replace(label=button.label + suffix)
            for button in create_remote_buttons(_create_buttons(item))
        ]
        text = _format_item(uow, item.card, messages.get(create_card_key(item.card)))
        lines = own_lines if item.is_own_move else other_lines
        lines.append(ButtonLine(f"\n**{number}** · {text}", buttons))
    return MessagePayload(
        f"Waiting for you: {len(own_lines)}. Waiting for others: {len(other_lines)}.",
        lines=[
            *format_section("Your move", own_lines),
            *format_section("Waiting for others", other_lines),
        ],
        is_ephemeral=True,
        source=custom_ids.ListPending(),
    )


def _format_item(uow: UnitOfWork, card: PendingCard, message: MessageLocation | None) -> str:
    assert card.mission, "a pending card must have a mission"
    link = f"<#{card.location.channel_id}>"
    if message:
        link = format_message_url(uow.actor.guild_id, message)
    waiting_time = get_waiting_time(card)
    age = [f"<t:{waiting_time}:R>"] if waiting_time else []
    heading = " · ".join([escape_text(card.mission.title), link, *age])
    return "\n".join(filter(None, [heading, *_format_summary(uow, card)]))


def _format_summary(uow: UnitOfWork, card: PendingCard) -> list[str]:
    """Include what the user needs in order to act without opening the card."""
    audience = uow.get_user_audience().grant_privilege(uow.user_id)
    if isinstance(card, Scene):
        return [format_round_status(audience, card)]
    if isinstance(card, Roll):
        return [format_event(audience, create_roll_result(card))]
    if isinstance(card, TaskCall):
        if card.participant is None:
            # The call may have moved from a private channel that was deleted or unlinked.
            audience = uow.get_user_audience(card.mission)
        chances = task_calls.format_chances(card, card.participant) if card.participant else []
        return [format_event(audience, create_call_event(card)), *chances]
    status = format_event(audience, create_status_event(card))
    if isinstance(card, ApprovalRequest):
        return [status, *approvals.format_approval_summary(uow, audience, card)]
    return [status, *dilemmas.format_dilemma_summary(audience, card)]


def _create_buttons(item: PendingItem) -> list[Button]:
    card = item.card
    if not item.can_post_outcome:
        return []
    if isinstance(card, Scene):
        return create_turn_buttons(card)
    if isinstance(card, Roll):
        can_veto = not item.is_own_move and card.scene and card.scene.is_open
        veto_buttons = [Button("Veto", custom_ids.VetoRoll(card.id))] if can_veto else []
        return [create_reveal_button(card), *veto_buttons]
    if card.status is RequestStatus.AWAITING_APPROVAL:
        assert not isinstance(card, TaskCall), "a task call needs no approval"
        *gm_buttons, withdraw_button = create_approval_buttons(card)
        return gm_buttons if item.is_own_move else [withdraw_button]
    assert not isinstance(card, ApprovalRequest), "an approval request has no other pending status"
    if isinstance(card, TaskCall):
        own_buttons, withdraw_button = task_calls.create_roll_buttons(
            card
        ), task_calls.create_withdraw_button(card)
        remind_button = Button("Remind", custom_ids.RemindOfTask(card.id))
    elif card.status is RequestStatus.AWAITING_COMPLICATION:
        return [dilemmas.create_complication_button(card)] if item.is_own_move else []
    else:
        *own_buttons, withdraw_button = dilemmas.create_dilemma_buttons(card)
        remind_button = Button("Remind", custom_ids.SendReminder(card.id))
    if item.is_own_move:
        return own_buttons
    return [remind_button, withdraw_button] if item.can_remind else [withdraw_button]
