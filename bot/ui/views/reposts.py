"""Posting a card again, without showing it in a channel that cannot read its text."""
from dataclasses import replace

from bot.models import Roll, Spend, TaskCall
from bot.models.locations import ChannelLocation
from bot.rules.requests import PendingRequest
from bot.service import reposts
from bot.service.cards import CardModel
from bot.service.pending import can_post_outcome
from bot.service.unit_of_work import UnitOfWork
from bot.ui.payloads import MessagePayload
from bot.ui.remote_actions import create_remote_buttons
from bot.ui.views.cards import render_card_model
from bot.ui.views.requests import render_request


def render_in_own_channel(uow: UnitOfWork, instance: CardModel) -> MessagePayload:
    """Render a card for its own channel, or a copy if the bot cannot post there."""
    location = reposts.find_remote_location(uow, instance)
    if location and reposts.can_post_card(uow, instance, location):
        channel_uow = uow.copy_for_channel(location.channel_id, location.parent_channel_id)
        payload = render_card_model(channel_uow, instance)
        if not payload.is_ephemeral:
            payload.target_channel_id = location.channel_id
            payload.target_parent_channel_id = location.parent_channel_id
            return payload
    return render_copy(uow, instance)


def render_copy(uow: UnitOfWork, instance: CardModel) -> MessagePayload:
    """Render a card for the actor's channel, ephemerally if that channel cannot read its text."""
    location = reposts.find_remote_location(uow, instance)
    if location is None or not reposts.is_private_in_channel(uow, instance):
        return render_card_model(uow, instance)
    if isinstance(instance, (Roll, Spend, TaskCall)):
        return MessagePayload(_format_link(location), is_ephemeral=True)
    return _render_ephemeral_request(uow, instance, location)


def _render_ephemeral_request(
    uow: UnitOfWork, request: PendingRequest, location: ChannelLocation
) -> MessagePayload:
    reposts.require_readable_request(uow, request)
    payload = render_request(uow, request, is_ephemeral=True)
    # The original custom ids would post their results in the actor's channel.
    buttons = create_remote_buttons(
        payload.buttons if can_post_outcome(uow.actor, location) else ()
    )
    content = f"{payload.content}\n{_format_link(location)}"
    return replace(payload, content=content, buttons=buttons, mentioned_user_ids=())


def _format_link(location: ChannelLocation) -> str:
    return f"The card is private, and belongs in <#{location.channel_id}>."
