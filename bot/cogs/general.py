"""/help and /settings, and the buttons that any message can have."""
from dataclasses import replace

import discord
from discord import Interaction, app_commands

from bot.cogs.base import BaseCog
from bot.cogs.options import create_enum_transformer
from bot.rules import limits
from bot.service import guidance, guilds
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.fields import StaleFieldError
from bot.ui import custom_ids
from bot.ui.context import InteractionContext
from bot.ui.payloads import MessagePayload, ModalField, ModalSpec, Response, SelectField
from bot.ui.router import handle_button, require_custom_id
from bot.ui.views.errors import RejectedModal
from bot.ui.views.help import HelpTopic, render_help

TopicOption = app_commands.Transform[HelpTopic, create_enum_transformer(HelpTopic)]
BeliefLimitOption = app_commands.Range[int, 1, limits.MAX_BELIEFS]


class GeneralCog(BaseCog):
    @app_commands.command(name="help")
    async def show_help(self, interaction: Interaction, topic: TopicOption | None = None) -> None:
        """How to play, and what to do next.

        Args:
            topic: What about
        """

        def create_response(uow: UnitOfWork) -> Response:
            ruleset, next_step = guidance.get_next_step(uow)
            return render_help(ruleset, topic or HelpTopic.START, next_step)

        await self.dispatcher.run_read(interaction, create_response)

    @app_commands.command(name="settings")
    async def update_settings(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        values: BeliefLimitOption | None = None,
    ) -> None:
        """Manage Server: see or change this server's settings.

        Args:
            gm_role: Only this role may start games. Choose @everyone to let anyone
            values: How many Values a Star Trek Adventures character may have
        """

        def create_response(uow: UnitOfWork) -> Response:
            guild = guilds.update_settings(uow, gm_role.id if gm_role else None, values)
            role_label = f"<@&{guild.gm_role_id}>" if guild.gm_role_id else "anyone"
            return MessagePayload(
                f"Who may start a game: {role_label}. "
                f"Values for each character: {guild.belief_limit}.",
                is_ephemeral=True,
            )

        if gm_role is None and values is None:
            await self.dispatcher.run_read(interaction, create_response)
        else:
            await self.dispatcher.run_write(interaction, create_response)

    @handle_button(custom_ids.ShowPage)
    async def show_page(
        self, context: InteractionContext, custom_id: custom_ids.ShowPage
    ) -> Response:
        """Respond ephemerally, so that paging does not edit the message for other users."""
        response = await self.dispatcher.router.route_button(context, custom_id.source)
        if isinstance(response, ModalSpec):
            return response
        return replace(response, page_index=custom_id.page_index, is_ephemeral=True, is_update=True)

    @handle_button(custom_ids.ReopenModal)
    async def reopen_modal(
        self, context: InteractionContext, custom_id: custom_ids.ReopenModal
    ) -> Response:
        rejected_modal = await context.drafts.get_rejected_modal(context.actor, custom_id.draft_id)
        modal_id = require_custom_id(rejected_modal.custom_id)
        response = await self.dispatcher.router.route_button(context, modal_id)
        if isinstance(response, ModalSpec):
            for field in response.fields:
                _restore_field(field, rejected_modal)
        return response


def _restore_field(field: ModalField, rejected_modal: RejectedModal) -> None:
    if isinstance(field, SelectField):
        field.default_values = rejected_modal.values.selections.get(field.key, field.default_values)
    elif (value := rejected_modal.values.texts.get(field.key)) and value.is_modified:
        field.default = value.text
        # The new fingerprint permits overwriting, so it is kept only after a StaleFieldError.
        if rejected_modal.error_type is not StaleFieldError:
            field.fingerprint = value.fingerprint
