"""/pending and /notify."""
from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import BaseCog
from bot.cogs.options import create_enum_transformer
from bot.models import Dilemma, NotificationLevel, TaskCall
from bot.models.locations import ChannelLocation, MessageLocation
from bot.rules.errors import RuleError
from bot.service import notifications, pending
from bot.service.cards import CardKey, create_card_key
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.card_registry import list_posted_cards
from bot.ui.context import InteractionContext
from bot.ui.payloads import ButtonLine, Line, MessagePayload, ModalSpec, ModalValues, Response
from bot.ui.remote_actions import create_remote_buttons, find_card_key
from bot.ui.router import UnknownCustomIdError, handle_button, handle_modal, use_write_transaction
from bot.ui.views.cards import render_card_model
from bot.ui.views.pending import render_pending_list

LevelOption = app_commands.Transform[NotificationLevel, create_enum_transformer(NotificationLevel)]

_LEVEL_DESCRIPTIONS = {
    NotificationLevel.ALL: "when you must act, and when something that you wait for happens",
    NotificationLevel.REQUIRED: "only when you must act",
    NotificationLevel.NONE: "for nothing. /pending shows what waits for you",
}


class PendingCog(BaseCog):
    @app_commands.command(name="pending")
    async def list_pending(self, interaction: Interaction) -> None:
        """See what waits for you, and what you wait for, in all your games here."""
        await self.dispatcher.run_handler(interaction, self._render_list)

    @app_commands.command(name="notify")
    async def set_notification_level(
        self, interaction: Interaction, level: LevelOption | None = None
    ) -> None:
        """Choose when the bot pings you in this server.

        Args:
            level: All, Required (only when you must act) or None. If left out, yours is shown
        """

        def create_response(uow: UnitOfWork) -> Response:
            if level:
                notifications.set_level(uow, level)
            new_level = level or notifications.get_level(uow)
            content = f"{new_level.value}: I ping you {_LEVEL_DESCRIPTIONS[new_level]}."
            return MessagePayload(content, is_ephemeral=True)

        run_use_case = self.dispatcher.run_write if level else self.dispatcher.run_read
        await run_use_case(interaction, create_response)

    @handle_button(custom_ids.ListPending)
    async def show_list_page(
        self, context: InteractionContext, custom_id: custom_ids.ListPending
    ) -> Response:
        return await self._render_list(context)

    @handle_button(custom_ids.SendReminder)
    @use_write_transaction
    def send_reminder(self, uow: UnitOfWork, custom_id: custom_ids.SendReminder) -> Response:
        return _send_reminder(uow, uow.dilemmas.get_by_id(custom_id.dilemma_id))

    @handle_button(custom_ids.RemindOfTask)
    @use_write_transaction
    def send_task_reminder(self, uow: UnitOfWork, custom_id: custom_ids.RemindOfTask) -> Response:
        return _send_reminder(uow, uow.task_calls.get_by_id(custom_id.task_call_id))

    @handle_button(custom_ids.ActRemotely)
    async def click_remotely(
        self, context: InteractionContext, custom_id: custom_ids.ActRemotely
    ) -> Response:
        await self._move_to_card(context, custom_id)
        response = await self.dispatcher.router.route_button(context, custom_id.action)
        if isinstance(response, ModalSpec):
            return replace(response, custom_id=replace(custom_id, action=response.custom_id))
        if response.is_ephemeral:
            response.lines = list(map(_redirect_line_buttons, response.lines))
        return await self._attach_updated_list(context, response)

    @handle_modal(custom_ids.ActRemotely)
    async def submit_remotely(
        self, context: InteractionContext, custom_id: custom_ids.ActRemotely, values: ModalValues
    ) -> Response:
        await self._move_to_card(context, custom_id)
        response = await self.dispatcher.router.route_modal(context, custom_id.action, values)
        return await self._attach_updated_list(context, response)

    async def _attach_updated_list(
        self, context: InteractionContext, response: Response
    ) -> Response:
        if isinstance(response, MessagePayload) and not response.is_ephemeral:
            payload = await self._render_list(context)
            content = f"{response.content}\n{payload.content}"
            response.substitute = replace(payload, content=content, is_update=True)
        return response

    async def _render_list(self, context: InteractionContext) -> MessagePayload:
        registry = self.dispatcher.cards.registry
        unsaved_changes = registry.copy_unsaved_changes(context.actor.guild_id)

        def render_list(uow: UnitOfWork) -> tuple[MessagePayload, list[ChannelLocation]]:
            if context.original_channel_id:
                uow = uow.copy_for_channel(context.original_channel_id, None)
            items = pending.list_pending_items(uow)
            channel_ids = {
                create_card_key(item.card): item.card.location.channel_id for item in items
            }
            messages: dict[CardKey, MessageLocation] = {}
            for card in list_posted_cards(uow, channel_ids, unsaved_changes):
                key = CardKey(card.table_name, card.row_id)
                if card.channel_id == channel_ids[key]:
                    messages.setdefault(key, MessageLocation(card.channel_id, card.message_id))
            locations = [item.card.location for item in items]
            return render_pending_list(uow, items, messages), locations

        payload, locations = await context.read(render_list)
        if await self._load_archived_threads(context, locations):
            payload, _ = await context.read(render_list)
        return payload

    async def _move_to_card(
        self, context: InteractionContext, custom_id: custom_ids.ActRemotely
    ) -> None:
        key = find_card_key(custom_id.action)
        if key is None:
            raise UnknownCustomIdError
        location = await context.read(partial(_get_card_location, key))
        await self._load_archived_threads(context, [location])
        if not pending.can_post_outcome(context.actor, location):
            raise RuleError("I can't post where that card is. Follow its link in /pending.")
        context.move_actor(location)

    async def _load_archived_threads(
        self, context: InteractionContext, locations: list[ChannelLocation]
    ) -> bool:
        """Return whether any of `locations` was fetched, which can change `can_post_outcome`."""
        previous_actor = context.actor
        context.actor = await self.dispatcher.actors.add_archived_threads(previous_actor, locations)
        return context.actor is not previous_actor


def _get_card_location(key: CardKey, uow: UnitOfWork) -> ChannelLocation:
    return pending.get_remote_card(uow, key).location


def _send_reminder(uow: UnitOfWork, card: Dilemma | TaskCall) -> Response:
    pending.send_reminder(uow, card)
    payload = render_card_model(uow, card)
    return replace(payload, content=f"A reminder: {payload.content}")


def _redirect_line_buttons(line: Line) -> Line:
    """The buttons of a character picker continue the remote action."""
    return (
        ButtonLine(line.text, create_remote_buttons(line.buttons))
        if isinstance(line, ButtonLine)
        else line
    )
