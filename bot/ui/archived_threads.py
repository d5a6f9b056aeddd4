"""Fetching archived threads, which discord.py does not cache."""
import asyncio
import logging
from typing import Iterable

import discord

from bot.models.locations import ChannelLocation
from bot.ui.request_errors import DISCORD_REQUEST_ERRORS

logger = logging.getLogger(__name__)

# Half of Discord's global limit on requests per second.
MAX_FETCHED_THREADS = 25
# Leaves time to respond with a modal, which cannot follow a deferral.
FETCH_TIMEOUT_SECONDS = 1.0


async def fetch_uncached_threads(
    guild: discord.Guild, locations: Iterable[ChannelLocation]
) -> dict[int, discord.Thread]:
    """Return the uncached threads among `locations` that the bot can access, by id."""
    thread_ids = [
        location.channel_id
        for location in dict.fromkeys(locations)
        if location.parent_channel_id and guild.get_thread(location.channel_id) is None
    ]
    threads = await asyncio.gather(
        *(_fetch_thread(guild, thread_id) for thread_id in thread_ids[:MAX_FETCHED_THREADS])
    )
    return {thread.id: thread for thread in threads if thread}


async def _fetch_thread(guild: discord.Guild, thread_id: int) -> discord.Thread | None:
    try:
        channel = await asyncio.wait_for(guild.fetch_channel(thread_id), FETCH_TIMEOUT_SECONDS)
    except DISCORD_REQUEST_ERRORS as error:
        logger.info("Fetching thread %s failed: %s", thread_id, error)
        return None
    return channel if isinstance(channel, discord.Thread) else None
