"""/undo and /log."""
from dataclasses import replace

from discord import Interaction, app_commands

from bot.cogs.base import BaseCog
from bot.models import Mission
from bot.service import autocomplete, history, resolvers, undo
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.autocomplete import create_autocomplete
from bot.ui.payloads import MessagePayload, Response
from bot.ui.router import handle_button, use_read_transaction, use_write_transaction
from bot.ui.thread_retries import run_with_archived_threads
from bot.ui.views.announcements import render_undo
from bot.ui.views.common import render_result
from bot.ui.views.history import render_log_page
from bot.ui.views.reposts import render_in_own_channel


class JournalCog(BaseCog):
    @app_commands.command(name="undo")
    async def undo_action(self, interaction: Interaction) -> None:
        """GM: take back the latest action. Use it again to go further back."""

        def create_response(uow: UnitOfWork) -> Response:
            channel_id = undo.get_undo_channel_id(uow)
            result, models = undo.undo_action(uow)
            payload = render_undo(uow, result, channel_id)
            # The resource changes belong to the undo's own message, not to the reposted cards.
            uow.result = replace(result, resource_changes=())
            payload.followups = [render_in_own_channel(uow, model) for model in models]
            return payload

        await self.dispatcher.run_handler(
            interaction,
            lambda context: run_with_archived_threads(
                self.dispatcher.actors, context, lambda: context.write(create_response)
            ),
        )

    @app_commands.command(name="log")
    @app_commands.autocomplete(character=create_autocomplete(autocomplete.list_visible_characters))
    async def show_log(
        self,
        interaction: Interaction,
        character: str | None = None,
        since_my_last_action: bool = False,
    ) -> None:
        """See who did what in this channel's game.

        Args:
            character: Only what concerns them
            since_my_last_action: Only what has happened since you last acted
        """

        def create_response(uow: UnitOfWork) -> Response:
            character_id = resolvers.resolve_character(uow, character).id if character else 0
            mission = history.get_readable_mission(uow)
            page = custom_ids.ShowLog(mission.id, character_id, history.FIRST_PAGE_CURSOR)
            if since_my_last_action:
                after_id = uow.journal.get_last_own_entry_id(mission.id)
                page = custom_ids.ShowRecentLog(mission.id, character_id, page.before_id, after_id)
            return _render_log(uow, mission, page)

        await self.dispatcher.run_read(interaction, create_response)

    @handle_button(custom_ids.SkipUndo)
    @use_write_transaction
    def skip_action(self, uow: UnitOfWork, custom_id: custom_ids.SkipUndo) -> Response:
        return render_result(uow, undo.skip_action(uow, custom_id.mission_id, custom_id.entry_id))

    @handle_button(custom_ids.ShowLog, custom_ids.ShowRecentLog)
    @use_read_transaction
    def show_log_page(self, uow: UnitOfWork, custom_id: custom_ids.ShowLog) -> Response:
        return _render_log(uow, history.get_readable_mission(uow, custom_id.mission_id), custom_id)


def _render_log(uow: UnitOfWork, mission: Mission, page: custom_ids.ShowLog) -> MessagePayload:
    after_id = page.after_id if isinstance(page, custom_ids.ShowRecentLog) else 0
    entries = history.get_log_page(uow, mission, page.character_id, page.before_id, after_id)
    return render_log_page(uow.get_user_audience(mission), mission, entries, page)
