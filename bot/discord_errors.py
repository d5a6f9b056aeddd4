"""Classification and description of failed connections to Discord."""
import asyncio
import logging
from contextlib import contextmanager
from typing import Iterator

import aiohttp
import discord

from bot.storage.errors import HostError, SettingsError
from bot.token_setup import TokenRejectedError

# A later attempt can succeed after any of these.
TRANSIENT_ERRORS = (
    discord.HTTPException,
    discord.GatewayNotFound,
    aiohttp.ClientError,
    OSError,
    asyncio.TimeoutError,
)

CLOSE_CODE_AUTHENTICATION_FAILED = 4004
CLOSE_CODE_INVALID_SHARD = 4010
CLOSE_CODE_SHARDING_REQUIRED = 4011
CLOSE_CODE_DISALLOWED_INTENTS = 4014


@contextmanager
def convert_connection_errors() -> Iterator[None]:
    """Raise a failed request to Discord as `HostError`."""
    try:
        yield
    except TRANSIENT_ERRORS as error:
        raise HostError(
            f"Could not connect to Discord ({describe_error(error)}). "
            "Check the network connection and https://discordstatus.com, then retry."
        ) from None


def convert_close_code(close_code: int) -> HostError:
    """Return the error for a gateway close code after which discord.py does not reconnect."""
    if close_code == CLOSE_CODE_AUTHENTICATION_FAILED:
        return TokenRejectedError()
    if close_code in (CLOSE_CODE_INVALID_SHARD, CLOSE_CODE_SHARDING_REQUIRED):
        return SettingsError("Discord rejected the shard configuration. Increase SHARD_COUNT.")
    return HostError(f"Discord closed the gateway with code {close_code}. Upgrade the bot.")


def describe_error(error: BaseException) -> str:
    # A response body can be a whole HTML page, and aiohttp's messages can include request headers.
    if isinstance(error, (discord.HTTPException, aiohttp.ClientResponseError)):
        return f"HTTP status {error.status}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def replace_traceback(record: logging.LogRecord) -> bool:
    """A log filter that reduces the traceback of a failed connection to its description."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = "%s (%s)", (record.getMessage(), describe_error(error))
        record.exc_info = None
    return True
