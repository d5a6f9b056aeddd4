"""Startup and graceful shutdown of the bot process."""
import asyncio
import logging
import signal
from contextlib import AsyncExitStack
from importlib.metadata import version
from typing import Coroutine

import discord

from bot.background_jobs import run_background_jobs
from bot.client import DeterminationBot
from bot.discord_errors import convert_connection_errors, replace_traceback
from bot.gateway import GatewaySupervisor
from bot.service.game_service import GameService
from bot.settings import ENV_FILE_PATH, Settings
from bot.startup import prepare_database
from bot.storage.database import Database
from bot.storage.migration import read_revision
from bot.storage.urls import describe_database
from bot.token_setup import TokenRejectedError, prompt_for_token, save_token
from bot.ui.error_logging import log_failure

logger = logging.getLogger(__name__)

CANCEL_RETRY_INTERVAL_SECONDS = 0.1


def create_bot_coroutine(settings: Settings) -> Coroutine[object, None, None]:
    """Return the coroutine that runs the bot, first prompting for a missing token."""
    if settings.discord_token:
        return _run_bot(settings, settings.discord_token.get_secret_value())
    # The prompt runs outside the event loop, where KeyboardInterrupt is safe.
    return _run_bot_with_new_token(settings, prompt_for_token())


async def _run_bot_with_new_token(settings: Settings, token: str) -> None:
    # Saved before login, because the developer portal displays a token only once.
    save_token(token)
    print(f"Saved the token to {ENV_FILE_PATH.absolute()}.", flush=True)
    try:
        await _run_bot(settings, token)
    except TokenRejectedError:
        save_token("")
        raise TokenRejectedError("restart the bot to enter it") from None


async def _run_bot(settings: Settings, token: str) -> None:
    # The bot does not use voice, so warnings about missing voice libraries are irrelevant.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.shard").addFilter(replace_traceback)
    # An unusable database is reported without contacting Discord.
    await read_revision(settings.url)
    async with AsyncExitStack() as exit_stack:
        database = Database(settings.url)
        exit_stack.push_async_callback(database.close)
        service = GameService(database)
        supervisor = GatewaySupervisor(lambda: DeterminationBot(settings, service), token)
        exit_stack.push_async_callback(supervisor.close)
        with convert_connection_errors():
            await supervisor.log_in()
        await prepare_database(settings.url, supervisor.bot)
        # Opens a connection, by which the restore command detects a running bot.
        await database.check_connection()
        await database.run_pending_vacuum(can_block_writes=True)
        await exit_stack.enter_async_context(run_background_jobs(settings, database, supervisor))
        await _run_until_signal(_serve_interactions(supervisor, settings))
        await _record_memberships(supervisor.bot)
    logger.info("Stopped.")


async def _serve_interactions(supervisor: GatewaySupervisor, settings: Settings) -> None:
    bot = supervisor.bot
    logger.info(
        "Starting version %s as application %s.", version("determination-bot"), bot.application_id
    )
    print(f"Database: {describe_database(settings.url)}\nInvite URL: {bot.invite_url}", flush=True)
    await supervisor.run_forever()


async def _record_memberships(bot: DeterminationBot) -> None:
    """Record the guilds created since the last sweep, so that an offline removal is detected."""
    if not bot.is_ready():
        return
    await bot.dispatcher.close()
    try:
        await bot.retention.update_retention_statuses()
    except Exception as error:
        log_failure("The retention sweep", None, error)


async def _run_until_signal(coroutine: Coroutine[object, None, None]) -> None:
    """Run `coroutine` until it completes, or cancel it on SIGINT or SIGTERM."""
    loop, stop_event = asyncio.get_running_loop(), asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop_event.set))
    task = asyncio.create_task(coroutine)
    task.add_done_callback(lambda _: stop_event.set())
    await stop_event.wait()
    if task.done():
        return task.result()
    # Interactions run in separate tasks, which `DeterminationBot.close` drains.
    await cancel_task(task)


async def cancel_task(task: "asyncio.Task[None]") -> None:
    """Cancel `task`, and wait until it has ended."""
    # A cancellation is lost if it coincides with a connection being opened, so it is retried.
    while task.cancel():
        await asyncio.wait([task], timeout=CANCEL_RETRY_INTERVAL_SECONDS)
