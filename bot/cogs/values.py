"""/value."""
from typing import Callable

from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.models import ApprovalRequest, Character
from bot.service import autocomplete, beliefs
from bot.service.unit_of_work import UnitOfWork
from bot.ui.autocomplete import create_autocomplete
from bot.ui.payloads import Response
from bot.ui.views.requests import render_sheet_or_request

_complete_character = create_autocomplete(autocomplete.list_characters_with_values)
_complete_value = create_autocomplete(autocomplete.list_values, "character")


class ValueCog(
    BaseGroupCog, name="value", description="Change a Star Trek Adventures character's Values"
):
    @app_commands.command(name="add")
    @app_commands.autocomplete(character=_complete_character)
    async def add_value(
        self, interaction: Interaction, text: str, character: str | None = None
    ) -> None:
        """Add a Value.

        Args:
            text: What the character believes
            character: Whose. Yours, if left out
        """
        await self._edit_values(
            interaction, character, lambda uow, owner: beliefs.add_belief(uow, owner, text)
        )

    @app_commands.command(name="rewrite")
    @app_commands.autocomplete(value=_complete_value, character=_complete_character)
    async def rewrite_value(
        self, interaction: Interaction, value: str, text: str, character: str | None = None
    ) -> None:
        """Give a Value new words. The old ones stay in the character's history.

        Args:
            value: The Value as it is now
            text: The new wording
            character: Whose. Yours, if left out
        """

        def apply_edit(uow: UnitOfWork, owner: Character) -> ApprovalRequest | None:
            return beliefs.rewrite_belief(uow, owner, beliefs.resolve_value(owner, value), text)

        await self._edit_values(interaction, character, apply_edit)

    @app_commands.command(name="remove")
    @app_commands.autocomplete(value=_complete_value, character=_complete_character)
    async def remove_value(
        self, interaction: Interaction, value: str, character: str | None = None
    ) -> None:
        """Remove a Value.

        Args:
            value: Which one
            character: Whose. Yours, if left out
        """

        def apply_edit(uow: UnitOfWork, owner: Character) -> ApprovalRequest | None:
            return beliefs.remove_belief(uow, owner, beliefs.resolve_value(owner, value))

        await self._edit_values(interaction, character, apply_edit)

    async def _edit_values(
        self,
        interaction: Interaction,
        character_query: str | None,
        apply_edit: Callable[[UnitOfWork, Character], ApprovalRequest | None],
    ) -> None:
        def create_response(uow: UnitOfWork) -> Response:
            owner = beliefs.resolve_belief_owner(uow, character_query, has_stat_beliefs=False)
            return render_sheet_or_request(uow, owner, apply_edit(uow, owner))

        await self.dispatcher.run_write(interaction, create_response)
