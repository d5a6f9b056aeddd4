"""The baseline: a discord.py client with one slash command and no database."""

import os

import discord
from discord import app_commands

# Bots on one fake Discord overwrite each other's commands, so the real bot must have this name too.
BASELINE_COMMAND_NAME = "help"
BASELINE_RESPONSE_TEXT = "Pong."


class BaselineBot(discord.Client):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            shard_id=int(os.environ["SHARD_IDS"]),
            shard_count=int(os.environ["SHARD_COUNT"]),
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.command(name=BASELINE_COMMAND_NAME)(send_response)

    async def setup_hook(self) -> None:
        await self.tree.sync()


async def send_response(interaction: discord.Interaction) -> None:
    """Send a constant response."""
    await interaction.response.send_message(BASELINE_RESPONSE_TEXT)


if __name__ == "__main__":
    BaselineBot().run(os.environ["DISCORD_TOKEN"], log_handler=None)
