"""/character, and the buttons and modals of a sheet."""
import re

import discord
from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.cogs.imports import preview_attachment
from bot.cogs.joining import join_with_character
from bot.cogs.options import RatingOption, RulesetOption
from bot.models import Character
from bot.models.drafts import DraftKind
from bot.repositories.erasure import Progress
from bot.rules import limits
from bot.rules.rulesets import RULESETS
from bot.rules.text import validate_text
from bot.service import autocomplete, characters, drafts, erasure, exports, history, resolvers
from bot.service.actor import Actor
from bot.service.game_service import UseCase
from bot.service.jobs import Job, run_in_worker
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.compression import compress_sheet
from bot.sheets.history import is_history_long
from bot.sheets.sheet import Sheet, create_sheet
from bot.ui import custom_ids
from bot.ui.attachments import create_export_attachment
from bot.ui.autocomplete import create_autocomplete
from bot.ui.context import InteractionContext
from bot.ui.debouncer import Debouncer
from bot.ui.dispatcher import InteractionDispatcher
from bot.ui.error_logging import log_failure
from bot.ui.jobs import run_job
from bot.ui.markup import escape_text
from bot.ui.modals import characters as modals
from bot.ui.payloads import Button, FilePayload, MessagePayload, ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.views.characters import render_character_list, render_sheet
from bot.ui.views.common import format_result
from bot.ui.views.history import render_character_history
from bot.ui.views.requests import render_sheet_or_request

_complete_owned_character = create_autocomplete(autocomplete.list_owned_characters)
_complete_visible_character = create_autocomplete(autocomplete.list_visible_characters)


class CharacterCog(BaseGroupCog, name="character", description="Make, see and change characters"):
    def __init__(self, dispatcher: InteractionDispatcher) -> None:
        super().__init__(dispatcher)
        self.tombstone_debouncer = Debouncer(self._delete_tombstones, delay_seconds=0)

    async def cog_unload(self) -> None:
        await self.tombstone_debouncer.close()

    @app_commands.command(name="create")
    async def create_character(
        self,
        interaction: Interaction,
        name: str,
        game: RulesetOption | None = None,
        npc: bool = False,
    ) -> None:
        """Make a character.

        Args:
            name: The character's name
            game: Their game. This channel's, if left out
            npc: An NPC is secret, and runs on Threat
        """

        def create_response(uow: UnitOfWork) -> Response:
            valid_name = validate_text(name, limits.NAME)
            characters.require_creatable_character(uow, valid_name)
            ruleset = game or resolvers.get_channel_ruleset(uow)
            return modals.build_create_modal(ruleset, npc, name=valid_name)

        await self.dispatcher.run_read(interaction, create_response)

    @app_commands.command(name="show")
    @app_commands.autocomplete(character=_complete_visible_character)
    async def show_character(self, interaction: Interaction, character: str | None = None) -> None:
        """Show a character's sheet.

        Args:
            character: Whose. Yours, if left out
        """
        await self.dispatcher.run_read(
            interaction, lambda uow: render_sheet(uow, resolvers.resolve_character(uow, character))
        )

    @app_commands.command(name="list")
    async def list_characters(self, interaction: Interaction) -> None:
        """List this server's characters."""
        await self.dispatcher.run_read(
            interaction, lambda uow: render_character_list(uow.characters.list_visible())
        )

    @app_commands.command(name="edit")
    @app_commands.autocomplete(character=_complete_owned_character)
    async def edit_character(self, interaction: Interaction, character: str | None = None) -> None:
        """Change your character's sheet.

        Args:
            character: Which, if you have several
        """

        def create_response(uow: UnitOfWork) -> Response:
            owned_character = characters.resolve_owned_character(uow, character, "edit this sheet")
            return modals.build_edit_modal(owned_character)

        await self.dispatcher.run_read(interaction, create_response)

    @app_commands.command(name="rating")
    @app_commands.autocomplete(
        character=create_autocomplete(autocomplete.list_managed_characters),
        stat=create_autocomplete(autocomplete.list_stats, "character"),
    )
    async def set_rating(
        self, interaction: Interaction, character: str, stat: str, rating: RatingOption
    ) -> None:
        """Change one rating on your sheet or, as GM, on any sheet at your table.

        Args:
            character: Whose
            stat: Which, such as Fitness or Battle
            rating: The new number
        """
        await self.dispatcher.run_write(
            interaction,
            lambda uow: render_sheet_or_request(
                uow, *characters.set_rating(uow, character, stat, rating)
            ),
        )

    @app_commands.command(name="history")
    @app_commands.autocomplete(character=_complete_visible_character)
    async def show_history(self, interaction: Interaction, character: str | None = None) -> None:
        """See a character's arc: what was tested, crossed out and rewritten.

        Args:
            character: Whose. Yours, if left out
        """
        await self.dispatcher.run_handler(
            interaction,
            lambda context: _show_history(
                context, lambda uow: resolvers.resolve_character(uow, character)
            ),
        )

    @app_commands.command(name="import")
    async def import_character(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        """Bring in a character from this bot's export, or from Foundry VTT.

        Args:
            file: A JSON file
            name: Which character, if the file holds several
        """
        await self.dispatcher.run_handler(
            interaction, lambda context: preview_attachment(context, file, name)
        )

    @app_commands.command(name="export")
    @app_commands.autocomplete(character=_complete_owned_character)
    async def export_character(
        self, interaction: Interaction, character: str | None = None
    ) -> None:
        """Get your character as a file, history and all.

        Args:
            character: Which, if you have several
        """

        def load_character(uow: UnitOfWork) -> Character:
            return characters.resolve_owned_character(uow, character, "export them")

        async def create_response(context: InteractionContext) -> Response:
            async with run_job(context) as job:
                _, sheet = await _load_sheet(job, load_character)
                file = await _create_sheet_attachment(context.actor, sheet)
            return MessagePayload(
                f"Here is {escape_text(sheet.name)}. /character import reads this in any server.",
                is_ephemeral=True,
                file=file,
            )

        await self.dispatcher.run_handler(interaction, create_response)

    @app_commands.command(name="delete")
    @app_commands.autocomplete(character=_complete_owned_character)
    async def delete_character(
        self, interaction: Interaction, character: str | None = None
    ) -> None:
        """Delete your character. You get a copy to keep.

        Args:
            character: Which, if you have several
        """

        def load_character(uow: UnitOfWork) -> Character:
            owned_character = characters.resolve_owned_character(uow, character, "delete them")
            characters.require_deletable_character(uow, owned_character)
            return owned_character

        async def create_response(context: InteractionContext) -> Response:
            async with run_job(context) as job:
                character_id, sheet = await _load_sheet(job, load_character)
                file = await _create_sheet_attachment(context.actor, sheet)
                progress = await erasure.prepare_character_deletion(job, character_id)
                response = await context.write(
                    lambda uow: _delete_character(uow, character_id, sheet, progress, file)
                )
            if is_history_long(len(sheet.history)):
                self.tombstone_debouncer.schedule_job(context.actor.guild_id)
            return response

        await self.dispatcher.run_handler(interaction, create_response)

    @handle_button(custom_ids.CreateCharacter)
    async def open_create_modal(
        self, context: InteractionContext, custom_id: custom_ids.CreateCharacter
    ) -> Response:
        ruleset = RULESETS[custom_id.ruleset_key]
        return modals.build_create_modal(ruleset, custom_id.is_npc, custom_id.mission_id)

    @handle_modal(custom_ids.CreateCharacter)
    @use_write_transaction
    def submit_new_character(
        self, uow: UnitOfWork, custom_id: custom_ids.CreateCharacter, values: ModalValues
    ) -> Response:
        ruleset = RULESETS[custom_id.ruleset_key]
        sheet = characters.parse_new_sheet(ruleset, custom_id.is_npc, values.texts)
        if not custom_id.mission_id:
            return render_sheet(uow, characters.create_character(uow, sheet))
        mission = uow.missions.get_by_id(custom_id.mission_id)
        return join_with_character(uow, mission, characters.insert_character(uow, sheet))

    @handle_button(custom_ids.ShowSheet)
    @use_read_transaction
    def show_sheet_page(self, uow: UnitOfWork, custom_id: custom_ids.ShowSheet) -> Response:
        return render_sheet(uow, uow.characters.get_by_id(custom_id.character_id))

    @handle_button(custom_ids.ListCharacters)
    @use_read_transaction
    def show_list_page(self, uow: UnitOfWork, custom_id: custom_ids.ListCharacters) -> Response:
        return render_character_list(uow.characters.list_visible())

    @handle_button(custom_ids.ShowHistory)
    async def show_history_page(
        self, context: InteractionContext, custom_id: custom_ids.ShowHistory
    ) -> Response:
        return await _show_history(
            context, lambda uow: uow.characters.get_by_id(custom_id.character_id)
        )

    @handle_button(custom_ids.EditSheet)
    @use_read_transaction
    def open_edit_modal(self, uow: UnitOfWork, custom_id: custom_ids.EditSheet) -> Response:
        character = characters.get_editable_character(uow, custom_id.character_id)
        return modals.build_edit_modal(character)

    @handle_button(custom_ids.EditDetails)
    @use_read_transaction
    def open_details_modal(self, uow: UnitOfWork, custom_id: custom_ids.EditDetails) -> Response:
        character = characters.get_editable_character(uow, custom_id.character_id)
        return modals.build_details_modal(character)

    @handle_modal(custom_ids.EditSheet, custom_ids.EditDetails)
    @use_write_transaction
    def submit_edit(
        self,
        uow: UnitOfWork,
        custom_id: custom_ids.EditSheet | custom_ids.EditDetails,
        values: ModalValues,
    ) -> Response:
        character = characters.get_editable_character(uow, custom_id.character_id)
        request = characters.edit_character(uow, character, values.texts)
        return render_sheet_or_request(uow, character, request)

    async def _delete_tombstones(self, guild_id: int) -> None:
        try:
            await erasure.delete_tombstones(self.dispatcher.service, guild_id)
        except Exception as error:
            # DataCog's hourly cleanup tries again.
            log_failure("Deleting a history", guild_id, error)


async def _show_history(
    context: InteractionContext, load_character: UseCase[Character]
) -> Response:
    async with run_job(context) as job:
        arc = await job.read(lambda uow: history.get_character_arc(uow, load_character(uow)))
        return await run_in_worker(render_character_history, arc)


async def _load_sheet(job: Job, load_character: UseCase[Character]) -> tuple[int, Sheet]:
    """Return the character's id, and its sheet with the whole history."""

    def load_fields(uow: UnitOfWork) -> tuple[int, Sheet]:
        character = load_character(uow)
        return character.id, create_sheet(character)

    character_id, sheet = await job.read(load_fields)
    full_history = await history.load_history(job, character_id)
    return character_id, sheet.copy(update={"history": full_history})


def _delete_character(
    uow: UnitOfWork, character_id: int, sheet: Sheet, progress: Progress, file: FilePayload
) -> Response:
    character = uow.characters.get_by_id(character_id)
    characters.require_current_copy(uow, character, sheet)
    token = drafts.add_draft(uow, DraftKind.SHEET, compress_sheet(sheet))
    return MessagePayload(
        f"{format_result(uow, characters.delete_character(uow, character, progress))} "
        "Keep this copy: once Restore expires, /character import reads it.",
        buttons=[Button("Restore", custom_ids.RestoreCharacter(token))],
        is_ephemeral=True,
        file=file,
    )


async def _create_sheet_attachment(actor: Actor, sheet: Sheet) -> FilePayload:
    filename_stem = "-".join(re.findall(r"[a-z0-9]+", sheet.name.lower())) or "character"
    document = exports.create_sheet_document(sheet)
    return await create_export_attachment(actor, filename_stem, document)
