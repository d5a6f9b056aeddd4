"""/trait."""
from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.rules.limits import MAX_POTENCY
from bot.service import autocomplete, traits
from bot.ui.autocomplete import create_autocomplete
from bot.ui.views.common import render_result

PotencyOption = app_commands.Range[int, 1, MAX_POTENCY]


class TraitCog(BaseGroupCog, name="trait", description="Put traits on the scene or on a character"):
    @app_commands.command(name="add")
    @app_commands.autocomplete(
        character=create_autocomplete(autocomplete.list_controlled_characters)
    )
    async def add_trait(
        self,
        interaction: Interaction,
        text: str,
        character: str | None = None,
        lasting: bool = False,
        potency: PotencyOption | None = None,
    ) -> None:
        """GM: add a trait.

        Args:
            text: The trait
            character: Who has it. The scene, if left out
            lasting: A scene's trait outlasts the scene, and a character's goes on their sheet
            potency: How many traits it counts as. 1, if left out
        """
        await self.dispatcher.run_write(
            interaction,
            lambda uow: render_result(
                uow, traits.add_trait(uow, text, character, lasting, potency)
            ),
        )

    @app_commands.command(name="remove")
    @app_commands.autocomplete(trait=create_autocomplete(autocomplete.list_mission_traits))
    async def remove_trait(self, interaction: Interaction, trait: str) -> None:
        """GM: remove a trait or a complication.

        Args:
            trait: Which one
        """
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, traits.remove_trait(uow, trait))
        )
