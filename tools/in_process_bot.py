"""Runs the bot in the current process, where the caller can inject its GameService."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.client import DeterminationBot
from bot.gateway import connect_to_gateway
from bot.service.game_service import GameService
from bot.settings import Settings
from tools.fake_discord import FakeDiscord

# discord.py waits this long for further GUILD_CREATE events before it dispatches `ready`.
GUILD_READY_TIMEOUT_SECONDS = 0.01
# High enough that no scripted sequence of interactions is rate limited.
MAX_ACTIONS_PER_MINUTE = 10**6


@asynccontextmanager
async def run_bot_in_process(
    discord: FakeDiscord, service: GameService
) -> AsyncIterator[DeterminationBot]:
    """Connect a bot to `discord`, yield it once it is ready, and close it on exit."""
    # `construct` bypasses the environment and the .env file.
    settings = Settings.construct(actions_per_minute=MAX_ACTIONS_PER_MINUTE)
    with discord.redirect_client():
        bot = DeterminationBot(settings, service, guild_ready_timeout=GUILD_READY_TIMEOUT_SECONDS)
        async with bot:
            await bot.login(discord.token)
            connection_task = asyncio.create_task(connect_to_gateway(bot))
            await bot.wait_until_ready()
            yield bot
        await connection_task
