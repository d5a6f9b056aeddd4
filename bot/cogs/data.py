"""/data, and the deletion of expired data."""
import asyncio
import logging
from enum import Enum

from discord import ButtonStyle, Interaction, app_commands
from discord.ext import tasks

from bot.cogs.base import BaseGroupCog
from bot.cogs.options import create_enum_transformer
from bot.models.drafts import DraftKind
from bot.service import drafts, erasure, exports
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.attachments import create_export_attachment
from bot.ui.context import InteractionContext
from bot.ui.error_logging import log_failure
from bot.ui.jobs import run_job
from bot.ui.payloads import Button, MessagePayload, Response
from bot.ui.router import handle_button

logger = logging.getLogger(__name__)

_FIRST_CLEANUP_DELAY_SECONDS = 60


class DataScope(Enum):
    USER = "Mine"
    GUILD = "Server"


ScopeOption = app_commands.Transform[DataScope, create_enum_transformer(DataScope)]

_ERASE_PROMPTS = {
    DataScope.USER: "Erase your characters, and all that you typed in this server? "
    "A game that has no other GM ends. In one that goes on, the title, Directives and traits "
    "that you wrote will read “erased”.",
    DataScope.GUILD: "Erase every character, game and log in this server, for everyone?",
}


class DataCog(BaseGroupCog, name="data", description="Take out or erase what the bot has stored"):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.clean_up_data.start()

    async def cog_unload(self) -> None:
        self.clean_up_data.cancel()
        await self.dispatcher.drafts.save_modals()

    @tasks.loop(hours=1)
    async def clean_up_data(self) -> None:
        try:
            await self.dispatcher.drafts.save_modals()
            await erasure.delete_expired_data(self.dispatcher.service)
        except Exception as error:
            # An uncaught exception would stop the loop permanently.
            log_failure("Deleting expired data", None, error)

    @clean_up_data.before_loop
    async def delay_first_cleanup(self) -> None:
        await asyncio.sleep(_FIRST_CLEANUP_DELAY_SECONDS)

    @app_commands.command(name="export")
    async def export_data(self, interaction: Interaction, scope: ScopeOption | None = None) -> None:
        """Get a copy of your data, or with Manage Server, the server's.

        Args:
            scope: Whose. Mine, if left out
        """
        if scope is DataScope.GUILD:
            content, create_document = "Here is this server's data.", exports.create_guild_document
        else:
            content = "Here is your data from this server."
            create_document = exports.create_user_document

        async def create_response(context: InteractionContext) -> Response:
            async with run_job(context) as job:
                document = await create_document(job)
                file = await create_export_attachment(context.actor, "determination-data", document)
            return MessagePayload(content, is_ephemeral=True, file=file)

        await self.dispatcher.run_handler(interaction, create_response)

    @app_commands.command(name="erase")
    async def prompt_erase_data(
        self, interaction: Interaction, scope: ScopeOption | None = None
    ) -> None:
        """Erase your data, or with Manage Server, the server's. Asks first.

        Args:
            scope: Whose. Mine, if left out
        """

        selected_scope = scope or DataScope.USER

        def create_response(uow: UnitOfWork) -> Response:
            if selected_scope is DataScope.GUILD:
                erasure.authorize_guild_erasure(uow)
            # Erasure deletes all drafts, so an older prompt cannot erase data created after it.
            token = drafts.add_draft(uow, DraftKind.ERASURE, selected_scope.value.encode())
            return MessagePayload(
                f"{_ERASE_PROMPTS[selected_scope]} This cannot be undone. "
                "/data export gives you a copy first.",
                buttons=[Button("Erase", custom_ids.ConfirmErase(token), ButtonStyle.danger)],
                is_ephemeral=True,
            )

        await self.dispatcher.run_write(interaction, create_response)

    @handle_button(custom_ids.ConfirmErase)
    async def confirm_erase(
        self, context: InteractionContext, custom_id: custom_ids.ConfirmErase
    ) -> Response:
        actor = context.actor

        def get_scope(uow: UnitOfWork) -> DataScope:
            draft = drafts.get_draft(uow, DraftKind.ERASURE, custom_id.draft_id)
            return DataScope(draft.content.decode())

        def erase_data(uow: UnitOfWork) -> Response:
            if get_scope(uow) is DataScope.GUILD:
                erasure.erase_guild_data(uow, progress)
                context.drafts.discard_unsaved_modals(actor.guild_id, None)
            else:
                erasure.erase_user_data(uow, progress)
                context.drafts.discard_unsaved_modals(actor.guild_id, actor.user_id)
            return MessagePayload(
                "Erased. Messages that are already in Discord stay, until someone deletes them.",
                is_ephemeral=True,
                is_update=True,
            )

        async with run_job(context) as job:
            is_guild_scope = await job.read(get_scope) is DataScope.GUILD
            if is_guild_scope:
                progress = await erasure.prepare_guild_erasure(job)
            else:
                progress = await erasure.prepare_user_erasure(job)
            response = await context.write(erase_data)
        # Erasure records no event, so `context.write` does not set `is_committed`.
        context.is_committed = True
        if is_guild_scope:
            logger.info("Erased guild %s at the request of user %s.", actor.guild_id, actor.user_id)
        await context.service.database.truncate_wal()
        return response
