"""/determination, /momentum and /threat."""
from typing import Callable

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import BaseCog
from bot.models import Mission
from bot.rules import permissions
from bot.rules.limits import MAX_POOL_CHANGE
from bot.rules.pools import MAX_DETERMINATION
from bot.rules.rulesets import get_ruleset
from bot.service import autocomplete, pools, resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork
from bot.ui.autocomplete import create_autocomplete
from bot.ui.payloads import Line, MessagePayload, Response
from bot.ui.views.common import (
    format_mission_state,
    format_momentum,
    format_section,
    format_threat,
    render_result,
)

DeterminationChangeOption = Range[int, -MAX_DETERMINATION, MAX_DETERMINATION]
PoolChangeOption = Range[int, -MAX_POOL_CHANGE, MAX_POOL_CHANGE]


class PoolCog(BaseCog):
    @app_commands.command(name="determination")
    @app_commands.autocomplete(character=create_autocomplete(autocomplete.list_crew))
    async def correct_determination(
        self,
        interaction: Interaction,
        character: str,
        change: DeterminationChangeOption,
        reason: str,
    ) -> None:
        """GM: correct someone's Determination, or grant a talent's gift.

        Args:
            character: Whose
            change: How much, such as 1 or -1
            reason: Why, for the log
        """
        await self.dispatcher.run_write(
            interaction,
            lambda uow: render_result(
                uow, pools.correct_determination(uow, character, change, reason)
            ),
        )

    @app_commands.command(name="momentum")
    async def change_momentum(
        self,
        interaction: Interaction,
        change: PoolChangeOption | None = None,
        reason: str | None = None,
    ) -> None:
        """See, add or spend Momentum.

        Args:
            change: How much, such as 2 or -1. If left out, the pool is shown
            reason: What for
        """
        if change is None:
            await self._show_pool(interaction, format_momentum)
        else:
            await self._change_pool(interaction, pools.change_momentum, change, reason)

    @app_commands.command(name="threat")
    @app_commands.autocomplete(reason=create_autocomplete(autocomplete.list_threat_reasons))
    async def change_threat(
        self,
        interaction: Interaction,
        change: PoolChangeOption | None = None,
        reason: str | None = None,
    ) -> None:
        """See or add Threat. The GM can spend it too.

        Args:
            change: How much, such as 2 or -1. If left out, the pool is shown
            reason: What for
        """
        if change is None:
            await self._show_pool(interaction, format_threat, should_suggest_spends=True)
        else:
            await self._change_pool(interaction, pools.change_threat, change, reason)

    async def _show_pool(
        self,
        interaction: Interaction,
        format_pool: Callable[[Mission], str],
        *,
        should_suggest_spends: bool = False,
    ) -> None:
        def create_response(uow: UnitOfWork) -> Response:
            mission = resolvers.get_running_mission(uow)
            lines: list[Line] = [format_mission_state(mission, uow.find_scene(mission))]
            if should_suggest_spends and permissions.is_gm(mission, uow.user_id):
                options = get_ruleset(mission).threat_options
                prices = [f"• {option.name}: {option.cost}" for option in options]
                lines += format_section("Usual spends", prices)
            return MessagePayload(format_pool(mission), get_ruleset(mission), lines=lines)

        await self.dispatcher.run_read(interaction, create_response)

    async def _change_pool(
        self,
        interaction: Interaction,
        apply_change: Callable[[UnitOfWork, int, str | None], ActionResult],
        change: int,
        reason: str | None,
    ) -> None:
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, apply_change(uow, change, reason))
        )
