"""The prompt to end one of several open scenes."""
from discord import ButtonStyle

from bot.models import Scene
from bot.rules.scenes import list_other_open_scenes
from bot.rules.text import format_count
from bot.ui import custom_ids
from bot.ui.payloads import Button, MessagePayload
from bot.ui.views.common import format_momentum


def render_momentum_prompt(scene: Scene) -> MessagePayload:
    other_scenes = format_count(len(list_other_open_scenes(scene)), "other scene")
    return MessagePayload(
        f"End scene {scene.number}? With {other_scenes} still open, does Momentum drop by 1? "
        f"({format_momentum(scene.mission)})",
        buttons=[
            Button("Drop Momentum", custom_ids.EndScene(scene.id, True), ButtonStyle.primary),
            Button("Keep Momentum", custom_ids.EndScene(scene.id, False)),
        ],
        is_ephemeral=True,
    )
