"""Results that change who has power over a character, which ping the users concerned."""
from typing import Collection

from bot.events.administration import ActionUndone, CharacterInvited
from bot.models.locations import ChannelLocation
from bot.service.missions import is_hidden_from_home
from bot.service.unit_of_work import ActionResult, UnitOfWork
from bot.ui.markup import format_mention
from bot.ui.payloads import MessagePayload
from bot.ui.views.boards import create_join_button
from bot.ui.views.common import render_result


def render_undo(uow: UnitOfWork, result: ActionResult, channel_id: int) -> MessagePayload:
    """`channel_id` is the channel of the undone action."""
    if not (result.mission and isinstance(result.event, CharacterInvited)):
        payload = render_result(uow, result)
        if isinstance(result.event, ActionUndone) and channel_id != uow.actor.channel_id:
            is_visible = uow.get_channel_audience().can_view_location(ChannelLocation(channel_id))
            channel_label = f"<#{channel_id}>" if is_visible else "another channel or thread"
            payload.content += f" That was in {channel_label}."
        return payload
    payload = _render_announcement(uow, result, [result.subject_user_id])
    payload.buttons = [create_join_button(result.mission.id)]
    return payload


def render_departure(uow: UnitOfWork, result: ActionResult) -> MessagePayload:
    return _render_announcement(uow, result, [] if result.is_secret else [result.subject_user_id])


def render_gm_change(uow: UnitOfWork, result: ActionResult, is_by_gm: bool) -> MessagePayload:
    if is_by_gm or result.mission is None:
        return render_result(uow, result)
    owner_ids = [member.character.owner_id for member in result.mission.crew]
    user_ids = [*result.mission.gm_ids, result.subject_user_id, *owner_ids]
    payload = _render_announcement(uow, result, user_ids)
    payload.content += f" {format_mention(uow.user_id)} did this with Manage Server."
    return payload


def _render_announcement(
    uow: UnitOfWork, result: ActionResult, user_ids: Collection[int | None]
) -> MessagePayload:
    payload = render_result(uow, result)
    payload.mentioned_user_ids = [
        user_id for user_id in dict.fromkeys(user_ids) if user_id and user_id != uow.user_id
    ]
    # A ping in a private channel or thread might not reach its user.
    if payload.mentioned_user_ids and result.mission and is_hidden_from_home(uow, result.mission):
        payload.target_channel_id = result.mission.channel_id
    return payload
