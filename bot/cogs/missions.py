"""/mission, and the buttons of the board and the recap."""
from typing import AsyncIterator

import discord
from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.cogs.joining import join_or_prompt_for_character, join_with_character
from bot.cogs.options import RulesetOption
from bot.models import Mission
from bot.models.tracks import list_tracks
from bot.repositories.characters import SearchScope
from bot.rules import permissions
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.rulesets.sta import OBJECTIVE, PROHIBITION
from bot.rules.text import clean_text
from bot.service import (
    autocomplete,
    erasure,
    history,
    mission_channels,
    mission_start,
    missions,
    participants,
    resolvers,
)
from bot.service.jobs import Job, run_in_worker
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.attachments import create_attachment
from bot.ui.autocomplete import create_autocomplete
from bot.ui.context import InteractionContext
from bot.ui.error_logging import log_failure
from bot.ui.jobs import run_job
from bot.ui.payloads import FilePayload, MessagePayload, Response
from bot.ui.router import handle_button, use_read_transaction
from bot.ui.views.announcements import render_departure, render_gm_change
from bot.ui.views.boards import render_board, render_board_copy, render_invitation, render_new_board
from bot.ui.views.common import render_result
from bot.ui.views.history import format_log_file_entries, format_log_file_header, render_recap
from bot.ui.views.missions import render_end_prompt, render_mission_list
from bot.ui.views.tracks import render_secret_tracks


class MissionCog(
    BaseGroupCog, name="mission", description="Start, join and end a mission or adventure"
):
    @app_commands.command(name="start")
    async def start_mission(
        self,
        interaction: Interaction,
        title: str,
        game: RulesetOption | None = None,
        objective: str | None = None,
        prohibition: str | None = None,
        prime_directive: bool | None = None,
        keep_crew: bool | None = None,
    ) -> None:
        """Start playing in this channel, with you as the GM.

        Args:
            title: What this story is called
            game: The game. The one last played here, if left out
            objective: Star Trek: what Command wants done
            prohibition: Star Trek: what Command forbids
            prime_directive: Star Trek: add the Prime Directive. As last time here, if left out
            keep_crew: Seat last time's characters. A new GM invites them. True for the same GM
        """
        optional_directives = [(OBJECTIVE.name, objective), (PROHIBITION.name, prohibition)]
        directives = [(kind, text) for kind, text in optional_directives if text]

        def create_response(uow: UnitOfWork) -> Response:
            mission, invited_characters = mission_start.start_mission(
                uow, title, game, directives, keep_crew, prime_directive
            )
            payload = render_new_board(uow, mission)
            if invited_characters:
                payload.followups = [render_invitation(mission, invited_characters)]
            return payload

        await self.dispatcher.run_write(interaction, create_response)

    @app_commands.command(name="status")
    async def repost_board(self, interaction: Interaction) -> None:
        """See the board, with a button for each open card. A GM brings the board itself here."""

        def create_response(uow: UnitOfWork) -> Response:
            mission = resolvers.get_running_mission(uow)
            if missions.can_move_board(uow, mission):
                payload = render_new_board(uow, mission)
                audience = uow.get_user_audience(mission)
                payload.followups = render_secret_tracks(audience, list_tracks(mission))
                return payload
            return render_board_copy(uow, mission)

        await self.dispatcher.run_read(interaction, create_response)

    @app_commands.command(name="join")
    @app_commands.autocomplete(character=create_autocomplete(autocomplete.list_joinable_characters))
    async def join_mission(self, interaction: Interaction, character: str | None = None) -> None:
        """Take a seat at this channel's table.

        Args:
            character: Which, if you have several. With none, a form makes one
        """

        def join_with_named_character(uow: UnitOfWork) -> Response:
            mission = resolvers.get_running_mission(uow)
            selected_character = resolvers.resolve_character(uow, character, SearchScope.OWNED)
            return join_with_character(uow, mission, selected_character)

        async def create_response(context: InteractionContext) -> Response:
            if character is None:
                return await join_or_prompt_for_character(context, resolvers.get_running_mission)
            return await context.write(join_with_named_character)

        await self.dispatcher.run_handler(interaction, create_response)

    @app_commands.command(name="leave")
    @app_commands.autocomplete(
        character=create_autocomplete(autocomplete.list_removable_characters)
    )
    async def leave_mission(self, interaction: Interaction, character: str | None = None) -> None:
        """Leave the table, from any channel. A GM can unseat anyone.

        Args:
            character: Who leaves. Your character, if left out
        """
        await self.dispatcher.run_write(
            interaction,
            lambda uow: render_departure(uow, participants.leave_mission(uow, character)),
        )

    @app_commands.command(name="list")
    async def list_missions(self, interaction: Interaction) -> None:
        """List your running games, and end any that you run."""
        await self.dispatcher.run_read(interaction, render_mission_list)

    @app_commands.command(name="gm")
    async def change_gm(
        self, interaction: Interaction, user: discord.User, remove: bool = False
    ) -> None:
        """Add or remove a GM.

        Args:
            user: Who
            remove: Remove them, rather than add them
        """

        def create_response(uow: UnitOfWork) -> Response:
            if user.bot and not remove:
                raise RuleError("A bot cannot be a GM. Choose a person.")
            display_name = clean_text(user.display_name)
            is_gm = permissions.is_gm(resolvers.get_running_mission(uow), uow.user_id)
            result = missions.change_gm(uow, user.id, display_name, remove)
            return render_gm_change(uow, result, is_by_gm=is_gm)

        await self.dispatcher.run_write(interaction, create_response)

    @app_commands.command(name="link")
    @app_commands.autocomplete(mission=create_autocomplete(autocomplete.list_own_missions))
    async def link_channel(
        self,
        interaction: Interaction,
        mission: str | None = None,
        forum: bool = False,
        remove: bool = False,
    ) -> None:
        """GM: make this channel, thread or forum post part of a game that you run.

        Args:
            mission: Which, if you run several
            forum: Manage Server: take in every post of this post's forum
            remove: Unlink it instead, which ends its scene
        """
        change_link = mission_channels.unlink_channel if remove else mission_channels.link_channel

        def create_response(uow: UnitOfWork) -> Response:
            return render_result(uow, change_link(uow, mission, forum))

        await self.dispatcher.run_write(interaction, create_response)

    @app_commands.command(name="end")
    async def prompt_end_mission(self, interaction: Interaction) -> None:
        """Finish, and post the recap and the log. Asks first."""
        await self.dispatcher.run_read(
            interaction,
            lambda uow: render_end_prompt(uow, missions.get_endable_channel_mission(uow)),
        )

    @handle_button(custom_ids.ShowBoard)
    @use_read_transaction
    def show_board_page(self, uow: UnitOfWork, custom_id: custom_ids.ShowBoard) -> Response:
        return render_board(uow, uow.missions.get_by_id(custom_id.mission_id))

    @handle_button(custom_ids.ShowBoardCopy)
    @use_read_transaction
    def show_board_copy_page(
        self, uow: UnitOfWork, custom_id: custom_ids.ShowBoardCopy
    ) -> Response:
        return render_board_copy(uow, history.get_readable_mission(uow, custom_id.mission_id))

    @handle_button(custom_ids.ListMissions)
    @use_read_transaction
    def show_list_page(self, uow: UnitOfWork, custom_id: custom_ids.ListMissions) -> Response:
        return render_mission_list(uow)

    @handle_button(custom_ids.PromptEndMission)
    @use_read_transaction
    def prompt_end_mission_by_id(
        self, uow: UnitOfWork, custom_id: custom_ids.PromptEndMission
    ) -> Response:
        return render_end_prompt(uow, missions.get_endable_mission(uow, custom_id.mission_id))

    @handle_button(custom_ids.EndMission)
    async def end_mission(
        self, context: InteractionContext, custom_id: custom_ids.EndMission
    ) -> Response:
        def load_mission(uow: UnitOfWork) -> Mission:
            return missions.get_endable_mission(uow, custom_id.mission_id)

        def end_with_recap(uow: UnitOfWork) -> Response:
            mission = load_mission(uow)
            missions.end_mission(uow, mission)
            return render_recap(history.create_recap(uow, mission))

        async with run_job(context) as job:
            mission = await job.read(load_mission)
            await erasure.prepare_mission_end(job, mission.id)
            response = await context.write(end_with_recap)
            if isinstance(response, MessagePayload):
                response.file = await _create_log_attachment(job, mission)
            return response

    @handle_button(custom_ids.ShowRecap)
    @use_read_transaction
    def show_recap_page(self, uow: UnitOfWork, custom_id: custom_ids.ShowRecap) -> Response:
        mission = history.get_readable_mission(uow, custom_id.mission_id)
        return render_recap(history.create_recap(uow, mission))


async def _create_log_attachment(job: Job, mission: Mission) -> FilePayload | None:
    def format_header(uow: UnitOfWork) -> str:
        return format_log_file_header(history.create_recap(uow, uow.missions.get_by_id(mission.id)))

    async def iterate_chunks() -> AsyncIterator[bytes]:
        yield (await job.read(format_header)).encode()
        audience = await job.read(lambda uow: uow.get_mission_audience(mission))
        async for entries in history.iterate_public_log(job, mission.id):
            yield (await run_in_worker(format_log_file_entries, audience, entries)).encode()

    filename = f"{get_ruleset(mission).mission_noun}-{mission.id}.md"
    try:
        return await create_attachment(job.actor, filename, iterate_chunks())
    except Exception as error:
        # The mission has ended, so its recap is posted without the file. /log can still show it.
        log_failure("Creating a log file", job.actor.guild_id, error)
        return None
