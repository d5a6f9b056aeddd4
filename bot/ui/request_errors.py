"""Classifying failed Discord requests, and retrying those whose connection dropped."""
import asyncio
import logging
from enum import IntEnum
from typing import Awaitable, Callable, TypeVar

import aiohttp
import discord

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

DISCORD_REQUEST_ERRORS = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
    asyncio.TimeoutError,
)
# discord.py retries a connection reset only if it has the errno of macOS or Windows.
CONNECTION_ERRORS = (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError, ConnectionError)
# The sum is well below Discord's deadline of 3 seconds.
RETRY_DELAYS_SECONDS = (0, 0.1, 0.4)


class ErrorCode(IntEnum):
    UNKNOWN_INTERACTION = 10062
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


def get_error_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


async def retry_request(send_request: Callable[[], Awaitable[Result]]) -> Result:
    """Call `send_request` again after a connection error. The failed call may have been applied."""
    for delay_seconds in RETRY_DELAYS_SECONDS:
        try:
            return await send_request()
        except CONNECTION_ERRORS as error:
            logger.info("Retrying a Discord request after a connection error: %s", error)
            await asyncio.sleep(delay_seconds)
    return await send_request()
