"""/track."""
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import BaseGroupCog
from bot.cogs.options import DifficultyOption, RatingOption
from bot.rules.limits import MAX_TRACK_SIZE
from bot.service import autocomplete, tracks
from bot.ui.autocomplete import create_autocomplete
from bot.ui.views.common import render_result

SizeOption = Range[int, 1, MAX_TRACK_SIZE]
ChangeOption = Range[int, -MAX_TRACK_SIZE, MAX_TRACK_SIZE]

_complete_track = create_autocomplete(autocomplete.list_tracks)


class TrackCog(BaseGroupCog, name="track", description="Keep count of an extended task or a clock"):
    @app_commands.command(name="add")
    async def add_track(
        self,
        interaction: Interaction,
        name: str,
        size: SizeOption,
        resistance: RatingOption = 0,
        difficulty: DifficultyOption | None = None,
        secret: bool = False,
    ) -> None:
        """GM: start a track. A passed /roll or /task on it marks progress.

        Args:
            name: What it counts
            size: The progress that completes it
            resistance: Taken off each roll's progress
            difficulty: For a roll on it that gives none
            secret: Only GMs see it
        """
        await self.dispatcher.run_write(
            interaction,
            lambda uow: render_result(
                uow, tracks.add_track(uow, name, size, resistance, difficulty, secret)
            ),
        )

    @app_commands.command(name="mark")
    @app_commands.autocomplete(track=_complete_track)
    async def mark_track(self, interaction: Interaction, track: str, change: ChangeOption) -> None:
        """GM: move a track by hand.

        Args:
            track: Which one
            change: How much, such as 2 or -1
        """
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, tracks.mark_track(uow, track, change))
        )

    @app_commands.command(name="edit")
    @app_commands.autocomplete(track=_complete_track)
    async def edit_track(
        self,
        interaction: Interaction,
        track: str,
        size: SizeOption | None = None,
        resistance: RatingOption | None = None,
        difficulty: DifficultyOption | None = None,
    ) -> None:
        """GM: change a track's numbers, as after a breakthrough.

        Args:
            track: Which one
            size: The progress that completes it
            resistance: Taken off each later roll's progress
            difficulty: For a roll on it that gives none
        """
        await self.dispatcher.run_write(
            interaction,
            lambda uow: render_result(
                uow, tracks.edit_track(uow, track, size, resistance, difficulty)
            ),
        )

    @app_commands.command(name="remove")
    @app_commands.autocomplete(track=_complete_track)
    async def remove_track(self, interaction: Interaction, track: str) -> None:
        """GM: remove a track.

        Args:
            track: Which one
        """
        await self.dispatcher.run_write(
            interaction, lambda uow: render_result(uow, tracks.remove_track(uow, track))
        )
