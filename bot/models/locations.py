"""References to Discord channels and messages."""
from typing import NamedTuple


class ChannelLocation(NamedTuple):
    channel_id: int
    # Set for a thread or a forum post only.
    parent_channel_id: int | None = None
    is_private_thread: bool = False


class MessageLocation(NamedTuple):
    channel_id: int
    message_id: int
