"""The base classes of all cogs."""
from discord import app_commands
from discord.ext import commands

from bot.ui.dispatcher import InteractionDispatcher


class BaseCog(commands.Cog):
    def __init__(self, dispatcher: InteractionDispatcher) -> None:
        self.dispatcher = dispatcher

    def create_context_menus(self) -> list[app_commands.ContextMenu]:
        """Return the cog's context menu commands, which discord.py does not collect from a cog."""
        return []

    async def cog_load(self) -> None:
        self.dispatcher.router.register_handlers(self)


class BaseGroupCog(BaseCog, commands.GroupCog):
    """A cog whose commands are the subcommands of one group."""
