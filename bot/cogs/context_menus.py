"""The context menu commands on messages and users."""
from dataclasses import replace
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.cogs.base import BaseCog
from bot.rules.errors import RuleError
from bot.service import dilemmas, posts, resolvers
from bot.service.posts import PostAuthor, Quote
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.context import InteractionContext
from bot.ui.modals.dilemmas import build_offer_modal
from bot.ui.payloads import ModalSpec, Response
from bot.ui.router import handle_button, use_read_transaction
from bot.ui.views.characters import render_sheet
from bot.ui.views.missions import render_character_picker


class ContextMenuCog(BaseCog):
    def create_context_menus(self) -> list[app_commands.ContextMenu]:
        return [
            app_commands.ContextMenu(name="Offer Determination", callback=self.offer_from_post),
            app_commands.ContextMenu(name="Show sheet", callback=self.show_user_sheet),
        ]

    async def offer_from_post(self, interaction: Interaction, message: discord.Message) -> None:
        """GM, on a post: offer its author Determination, with the post as the situation."""
        author = PostAuthor(message.author.id, message.author.name, bool(message.webhook_id))
        quote = posts.create_quote(message.id, message.clean_content)

        def prepare_modal(uow: UnitOfWork) -> ModalSpec | None:
            mission_id = resolvers.get_running_mission(uow).id
            character = posts.find_author_character(
                author, dilemmas.list_offer_targets(uow, mission_id)
            )
            return _build_modal(uow, mission_id, character.id, quote) if character else None

        def prepare_picker(uow: UnitOfWork) -> Response:
            mission_id = resolvers.get_running_mission(uow).id
            return _render_picker(
                uow, custom_ids.ListPostTargets(mission_id, posts.store_quote(uow, quote))
            )

        async def create_response(context: InteractionContext) -> Response:
            modal = await context.read(prepare_modal)
            return modal or await context.write(prepare_picker)

        await self.dispatcher.run_handler(interaction, create_response)

    async def show_user_sheet(self, interaction: Interaction, user: discord.User) -> None:
        """On a user: see their character's sheet."""
        await self.dispatcher.run_read(interaction, lambda uow: _render_user_sheet(uow, user.id))

    @handle_button(custom_ids.ListPostTargets)
    @use_read_transaction
    def show_target_page(self, uow: UnitOfWork, custom_id: custom_ids.ListPostTargets) -> Response:
        return _render_picker(uow, custom_id)

    @handle_button(custom_ids.SelectPostTarget)
    @use_read_transaction
    def select_target(self, uow: UnitOfWork, custom_id: custom_ids.SelectPostTarget) -> Response:
        quote = posts.get_stored_quote(uow, custom_id.draft_id)
        return _build_modal(uow, custom_id.mission_id, custom_id.character_id, quote)

    @handle_button(custom_ids.OfferFromPost)
    @use_read_transaction
    def reopen_offer_modal(self, uow: UnitOfWork, custom_id: custom_ids.OfferFromPost) -> Response:
        """Only Reopen form calls this, and it restores the submitted situation."""
        quote = Quote(custom_id.message_id, "")
        return _build_modal(uow, custom_id.mission_id, custom_id.character_id, quote)

    @handle_button(custom_ids.ListUserCharacters)
    @use_read_transaction
    def show_user_page(self, uow: UnitOfWork, custom_id: custom_ids.ListUserCharacters) -> Response:
        return _render_user_sheet(uow, custom_id.user_id)


def _build_modal(uow: UnitOfWork, mission_id: int, character_id: int, quote: Quote) -> ModalSpec:
    participant = dilemmas.get_offer_target(uow, mission_id, character_id)
    return build_offer_modal(participant, dilemmas.require_offerable_beliefs(participant), quote)


def _render_picker(uow: UnitOfWork, source: custom_ids.ListPostTargets) -> Response:
    return render_character_picker(
        "Whose post is that?",
        dilemmas.list_offer_targets(uow, source.mission_id),
        partial(custom_ids.SelectPostTarget, source.mission_id, source.draft_id),
        source,
    )


def _render_user_sheet(uow: UnitOfWork, user_id: int) -> Response:
    characters = resolvers.list_user_characters(uow, user_id)
    if not characters:
        raise RuleError("They have no character in this server. /character list shows who has.")
    if len(characters) == 1:
        return replace(render_sheet(uow, characters[0]), is_ephemeral=True)
    return render_character_picker(
        "Which character?",
        characters,
        lambda character_id: custom_ids.ShowPage(0, custom_ids.ShowSheet(character_id)),
        custom_ids.ListUserCharacters(user_id),
    )
