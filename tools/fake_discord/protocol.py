"""Constants, enums and snowflake ids of the Discord API."""

import itertools
import time
from enum import IntEnum
from typing import Any, NamedTuple

# mypy 0.961 has no recursive type aliases, so JSON values cannot be typed more precisely.
JsonObject = dict[str, Any]

SUPPRESS_EMBEDS_FLAG = 1 << 2
EPHEMERAL_FLAG = 1 << 6
LOADING_FLAG = 1 << 7
SUPPRESS_NOTIFICATIONS_FLAG = 1 << 12

MANAGE_GUILD_PERMISSION = 1 << 5
VIEW_CHANNEL_PERMISSION = 1 << 10
EMBED_LINKS_PERMISSION = 1 << 14
ATTACH_FILES_PERMISSION = 1 << 15
# VIEW_CHANNEL, SEND_MESSAGES, EMBED_LINKS, ATTACH_FILES, READ_MESSAGE_HISTORY, MENTION_EVERYONE,
# USE_APPLICATION_COMMANDS and SEND_MESSAGES_IN_THREADS.
DEFAULT_PERMISSIONS = sum(1 << bit_index for bit_index in (10, 11, 14, 15, 16, 17, 31, 38))

MAX_SAFE_INTEGER = 2**53 - 1
MAX_STRING_OPTION_LENGTH = 6000
MAX_TEXT_INPUT_LENGTH = 4000
MEBIBYTE_BYTES = 1 << 20

ORIGINAL_MESSAGE_ID = "@original"


class ChannelType(IntEnum):
    TEXT = 0
    PUBLIC_THREAD = 11
    PRIVATE_THREAD = 12
    FORUM = 15


class CommandType(IntEnum):
    CHAT_INPUT = 1
    USER = 2
    MESSAGE = 3


class InteractionType(IntEnum):
    APPLICATION_COMMAND = 2
    MESSAGE_COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class CallbackType(IntEnum):
    CHANNEL_MESSAGE = 4
    DEFERRED_CHANNEL_MESSAGE = 5
    DEFERRED_UPDATE_MESSAGE = 6
    UPDATE_MESSAGE = 7
    AUTOCOMPLETE_RESULT = 8
    MODAL = 9


class ComponentType(IntEnum):
    ACTION_ROW = 1
    BUTTON = 2
    STRING_SELECT = 3
    TEXT_INPUT = 4
    TEXT_DISPLAY = 10
    LABEL = 18


class OptionType(IntEnum):
    SUBCOMMAND = 1
    SUBCOMMAND_GROUP = 2
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7
    ROLE = 8
    MENTIONABLE = 9
    NUMBER = 10
    ATTACHMENT = 11


class ErrorCode(IntEnum):
    GENERAL_ERROR = 0
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    REQUEST_ENTITY_TOO_LARGE = 40005
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    EMPTY_MESSAGE = 50006
    NON_TEXT_CHANNEL = 50008
    MISSING_PERMISSIONS = 50013
    INVALID_WEBHOOK_TOKEN = 50027
    INVALID_FORM_BODY = 50035
    THREAD_ARCHIVED = 50083
    INVALID_JSON = 50109
    THREAD_LOCKED = 160005


class RequestLine(NamedTuple):
    method: str
    path: str


SUBCOMMAND_OPTION_TYPES = (OptionType.SUBCOMMAND, OptionType.SUBCOMMAND_GROUP)

_DISCORD_EPOCH_MILLISECONDS = 1_420_070_400_000
_TIMESTAMP_SHIFT_BITS = 22
_snowflake_increments = itertools.count()
_guild_timestamps = itertools.count(200_000_000_000)


def get_command_type(definition: JsonObject) -> CommandType:
    return CommandType(definition.get("type") or CommandType.CHAT_INPUT)


def generate_snowflake(offset_seconds: float = 0) -> int:
    """Return a unique id whose `created_at` is the current time plus `offset_seconds`."""
    timestamp = int((time.time() + offset_seconds) * 1000) - _DISCORD_EPOCH_MILLISECONDS
    increment = next(_snowflake_increments) % (1 << _TIMESTAMP_SHIFT_BITS)
    return timestamp << _TIMESTAMP_SHIFT_BITS | increment


def generate_guild_id() -> int:
    """Return a unique guild id. Consecutive ids map to consecutive shards."""
    return next(_guild_timestamps) << _TIMESTAMP_SHIFT_BITS


def get_shard_id(guild_id: int, shard_count: int) -> int:
    """Return the id of the shard that receives the events of `guild_id`."""
    return (guild_id >> _TIMESTAMP_SHIFT_BITS) % shard_count
