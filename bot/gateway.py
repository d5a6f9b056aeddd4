"""Staying connected to Discord, and registering the commands."""
import asyncio
import logging
from itertools import chain, repeat
from typing import Callable, Iterator

import discord

from bot.client import DeterminationBot
from bot.discord_errors import (
    CLOSE_CODE_DISALLOWED_INTENTS,
    TRANSIENT_ERRORS,
    convert_close_code,
    describe_error,
)
from bot.token_setup import TokenRejectedError

logger = logging.getLogger(__name__)

RETRY_DELAYS_SECONDS = (1, 5, 15, 60, 300)
# A rate-limited sync can take minutes, during which the registered commands must work.
SYNC_TIMEOUT_SECONDS = 3.0


class GatewaySupervisor:
    """Owns the client, and replaces it if discord.py's own reconnection fails."""

    def __init__(self, create_bot: Callable[[], DeterminationBot], token: str) -> None:
        self._create_bot, self._token = create_bot, token
        self.bot = create_bot()

    @property
    def is_connected(self) -> bool:
        shards = self.bot.shards.values()
        return self.bot.is_ready() and not any(shard.is_closed() for shard in shards)

    async def log_in(self) -> None:
        try:
            await self.bot.login(self._token)
        except discord.LoginFailure:
            raise TokenRejectedError from None

    async def run_forever(self) -> None:
        """Serve interactions after `log_in`. Raise `HostError` if Discord rejects the bot."""
        retry_delays = _generate_retry_delays()
        while True:
            try:
                if self.bot.is_closed():
                    await self._replace_bot()
                await connect_to_gateway(self.bot)
                return
            except discord.ConnectionClosed as error:
                raise convert_close_code(error.code) from None
            except discord.PrivilegedIntentsRequired:
                raise convert_close_code(CLOSE_CODE_DISALLOWED_INTENTS) from None
            except TokenRejectedError:
                raise
            # If the gateway closes before HELLO during a reconnect, discord.py raises an
            # undocumented exception type, and the client cannot be connected again.
            except Exception as error:
                if self.bot.is_ready():
                    retry_delays = _generate_retry_delays()
                await self.bot.close()
                await _wait_for_retry("The gateway connection", error, next(retry_delays))

    async def close(self) -> None:
        await self.bot.close()

    async def _replace_bot(self) -> None:
        drafts = self.bot.dispatcher.drafts
        self.bot = self._create_bot()
        self.bot.dispatcher.drafts = drafts
        await self.log_in()


async def connect_to_gateway(bot: DeterminationBot) -> None:
    """Register the commands, and run the gateway connection until `bot` is closed."""
    sync_task = asyncio.create_task(_sync_commands(bot))
    try:
        await _wait_for_session_start(bot)
        await asyncio.wait([sync_task], timeout=SYNC_TIMEOUT_SECONDS)
        await bot.connect()
    finally:
        sync_task.cancel()


async def _sync_commands(bot: DeterminationBot) -> None:
    for delay_seconds in _generate_retry_delays():
        try:
            await bot.tree.sync()
            return
        except TRANSIENT_ERRORS as error:
            await _wait_for_retry("Registering the commands", error, delay_seconds)


async def _wait_for_session_start(bot: DeterminationBot) -> None:
    """Slow down a restart loop, since Discord resets a token that exceeds its session limit."""
    limits = await bot.fetch_session_start_limits()
    if limits.remaining >= limits.total / 2:
        return
    session_count = len(bot.shard_ids) if bot.shard_ids else bot.shard_count or 1
    # Spreads the remaining sessions evenly over the time until the limit resets.
    delay_seconds = limits.reset_after / 1000 * session_count / max(limits.remaining, session_count)
    logger.warning(
        "Only %s of Discord's %s daily session starts remain. Connecting in %.0f s.",
        limits.remaining,
        limits.total,
        delay_seconds,
    )
    await asyncio.sleep(delay_seconds)


def _generate_retry_delays() -> Iterator[float]:
    return chain(RETRY_DELAYS_SECONDS, repeat(RETRY_DELAYS_SECONDS[-1]))


async def _wait_for_retry(operation: str, error: Exception, delay_seconds: float) -> None:
    logger.debug("%s raised an exception.", operation, exc_info=error)
    logger.error(
        "%s failed (%s). Retrying in %s s.", operation, describe_error(error), delay_seconds
    )
    await asyncio.sleep(delay_seconds)
