"""The discord.py bot, and its list of cogs."""
import logging
import sys
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import BaseCog
from bot.cogs.belief_restoration import BeliefRestorationCog
from bot.cogs.channel_events import ChannelEventCog
from bot.cogs.characters import CharacterCog
from bot.cogs.contests import ContestCog
from bot.cogs.context_menus import ContextMenuCog
from bot.cogs.data import DataCog
from bot.cogs.dilemmas import DilemmaCog
from bot.cogs.directives import DirectiveCog
from bot.cogs.drives import DriveCog
from bot.cogs.general import GeneralCog
from bot.cogs.imports import ImportCog
from bot.cogs.joining import JoinCog
from bot.cogs.journal import JournalCog
from bot.cogs.missions import MissionCog
from bot.cogs.pending import PendingCog
from bot.cogs.pools import PoolCog
from bot.cogs.requests import RequestCog
from bot.cogs.retention import RetentionCog
from bot.cogs.rolls import RollCog
from bot.cogs.scenes import SceneCog
from bot.cogs.spends import SpendCog
from bot.cogs.task_calls import TaskCallCog
from bot.cogs.tracks import TrackCog
from bot.cogs.traits import TraitCog
from bot.cogs.turn_orders import TurnOrderCog
from bot.cogs.values import ValueCog
from bot.service.game_service import GameService
from bot.settings import Settings
from bot.ui.dispatcher import InteractionDispatcher
from bot.ui.error_logging import log_failure

logger = logging.getLogger(__name__)

# The command reference lists commands in this order.
COG_CLASSES: list[type[BaseCog]] = [
    MissionCog,
    ChannelEventCog,
    JoinCog,
    CharacterCog,
    ImportCog,
    ValueCog,
    DriveCog,
    BeliefRestorationCog,
    DirectiveCog,
    DilemmaCog,
    RequestCog,
    PendingCog,
    ContextMenuCog,
    RollCog,
    TaskCallCog,
    ContestCog,
    TrackCog,
    SpendCog,
    PoolCog,
    SceneCog,
    TurnOrderCog,
    TraitCog,
    JournalCog,
    DataCog,
    GeneralCog,
]

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class DeterminationBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, service: GameService, **client_options: Any) -> None:
        super().__init__(
            # Required by commands.Bot. The bot has no prefix commands, and receives no messages.
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Enables on_socket_raw_receive.
            enable_debug_events=True,
            max_messages=None,
            shard_ids=settings.shard_ids,
            shard_count=settings.shard_count,
            **client_options,
        )
        self.dispatcher = InteractionDispatcher(self, service, settings.actions_per_minute)
        self.retention = RetentionCog(self, service)

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)

    async def add_cogs(self) -> None:
        for cog_class in COG_CLASSES:
            cog = cog_class(self.dispatcher)
            await self.add_cog(cog)
            for context_menu in cog.create_context_menus():
                self.tree.add_command(context_menu)
        await self.add_cog(self.retention)

    async def setup_hook(self) -> None:
        await self.add_cogs()
        self.retention.sweep_guilds.start()

    async def close(self) -> None:
        await self.dispatcher.close()
        await super().close()

    async def on_ready(self) -> None:
        logger.info("Ready. Shards: %s. Guilds: %s.", sorted(self.shards), len(self.guilds))

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        log_failure(f"The {event_method} listener", None, sys.exc_info()[1])

    async def on_socket_raw_receive(self, message: str) -> None:
        self.dispatcher.actors.record_gateway_message(message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.dispatch_component(interaction)
