"""/scene."""
from discord import Interaction, app_commands

from bot.cogs.base import BaseGroupCog
from bot.service import scenes
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.payloads import Response
from bot.ui.router import handle_button, use_write_transaction
from bot.ui.views.common import render_result
from bot.ui.views.scenes import render_momentum_prompt
from bot.ui.views.turn_orders import render_round


class SceneCog(BaseGroupCog, name="scene", description="Name or end a scene, or start a conflict"):
    @app_commands.command(name="start")
    async def start_scene(self, interaction: Interaction, title: str) -> None:
        """GM: name the scene in this channel or thread.

        Args:
            title: What the scene is called
        """
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, scenes.start_scene(uow, title))
        )

    @app_commands.command(name="end")
    async def end_scene(self, interaction: Interaction) -> None:
        """GM: end the scene here, with its traits and borrowed talents. Momentum drops by 1."""

        def create_response(uow: UnitOfWork) -> Response:
            scene = scenes.get_endable_channel_scene(uow)
            if scenes.needs_momentum_decision(scene):
                return render_momentum_prompt(scene)
            return render_result(uow, scenes.end_scene(uow, scene))

        await self.dispatcher.run_write(interaction, create_response)

    @handle_button(custom_ids.EndScene)
    @use_write_transaction
    def confirm_end_scene(self, uow: UnitOfWork, custom_id: custom_ids.EndScene) -> Response:
        scene = scenes.get_endable_scene(uow, custom_id.scene_id)
        return render_result(uow, scenes.end_scene(uow, scene, custom_id.should_drop_momentum))

    @app_commands.command(name="conflict")
    async def set_conflict(self, interaction: Interaction, active: bool = True) -> None:
        """GM: start a conflict, with its turn order, or end it.

        Args:
            active: False ends it
        """

        def create_response(uow: UnitOfWork) -> Response:
            result = scenes.set_conflict(uow, active)
            if active and result.mission:
                return render_round(uow, uow.get_or_open_scene(result.mission))
            return render_result(uow, result)

        await self.dispatcher.run_write(interaction, create_response)
