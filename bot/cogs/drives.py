"""/drive."""
from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.rules import limits
from bot.rules.recoveries import get_crossed_out_belief
from bot.service import autocomplete, beliefs
from bot.service.unit_of_work import UnitOfWork
from bot.ui.autocomplete import create_autocomplete
from bot.ui.modals.beliefs import build_restore_modal
from bot.ui.payloads import Response
from bot.ui.views.requests import render_sheet_or_request

RatingOption = app_commands.Range[int, 0, limits.MAX_RATING]

_complete_character = create_autocomplete(autocomplete.list_characters_with_drives)


class DriveCog(
    BaseGroupCog, name="drive", description="Change or recover a Dune character's Drives"
):
    @app_commands.command(name="set")
    @app_commands.autocomplete(
        drive=create_autocomplete(autocomplete.list_drives, "character"),
        character=_complete_character,
    )
    async def set_drive(
        self,
        interaction: Interaction,
        drive: str,
        score: RatingOption | None = None,
        statement: str | None = None,
        character: str | None = None,
    ) -> None:
        """Set a Drive's score or statement.

        Args:
            drive: Which Drive
            score: Its score
            statement: What it means to the character
            character: Whose. Yours, if left out
        """

        def create_response(uow: UnitOfWork) -> Response:
            owner = beliefs.resolve_belief_owner(uow, character, has_stat_beliefs=True)
            stat = beliefs.resolve_stat(owner, drive)
            request = beliefs.set_drive(uow, owner, stat, score, statement)
            return render_sheet_or_request(uow, owner, request)

        await self.dispatcher.run_write(interaction, create_response)

    @app_commands.command(name="recover")
    @app_commands.autocomplete(
        drive=create_autocomplete(autocomplete.list_crossed_out_drives, "character"),
        character=_complete_character,
    )
    async def recover_drive(
        self, interaction: Interaction, drive: str, character: str | None = None
    ) -> None:
        """Recover a crossed-out Drive, with a new statement or by shifting priorities.

        Args:
            drive: Which Drive
            character: Whose. Yours, if left out
        """

        def create_response(uow: UnitOfWork) -> Response:
            owner = beliefs.resolve_belief_owner(uow, character, has_stat_beliefs=True)
            belief = get_crossed_out_belief(owner, beliefs.resolve_stat(owner, drive))
            beliefs.authorize_restore(uow, owner, belief)
            return build_restore_modal(owner, belief)

        await self.dispatcher.run_read(interaction, create_response)
