"""/directive."""
from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.cogs.options import ChoiceTransformer
from bot.rules.rulesets import RULESETS
from bot.service import autocomplete, missions
from bot.ui.autocomplete import create_autocomplete
from bot.ui.views.common import render_result

_KIND_NAMES = [kind.name for ruleset in RULESETS.values() for kind in ruleset.directive_kinds]

KindOption = app_commands.Transform[str, ChoiceTransformer({name: name for name in _KIND_NAMES})]


class DirectiveCog(
    BaseGroupCog,
    name="directive",
    description="Give or lift a Star Trek Adventures mission's Directives",
):
    @app_commands.command(name="add")
    async def add_directive(self, interaction: Interaction, kind: KindOption, text: str) -> None:
        """GM: give the crew a Directive.

        Args:
            kind: An Objective is what Command wants, and a Prohibition what it forbids
            text: The order
        """
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, missions.add_directive(uow, kind, text))
        )

    @app_commands.command(name="remove")
    @app_commands.autocomplete(directive=create_autocomplete(autocomplete.list_directives))
    async def remove_directive(self, interaction: Interaction, directive: str) -> None:
        """GM: lift a Directive.

        Args:
            directive: Which one
        """
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, missions.remove_directive(uow, directive))
        )
