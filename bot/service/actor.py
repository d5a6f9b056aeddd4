"""The user and channel of an action."""
from dataclasses import dataclass, replace
from typing import Callable, Collection

from bot.models.locations import ChannelLocation


@dataclass(frozen=True)
class Actor:
    """The defaults represent a background task, which has no user or channel."""

    guild_id: int
    channel_id: int = 0
    user_id: int = 0
    display_name: str = "The bot"
    # Set in a thread only.
    parent_channel_id: int | None = None
    is_in_private_thread: bool = False
    is_in_forum: bool = False
    can_manage_guild: bool = False
    role_ids: Collection[int] = ()
    interaction_id: int | None = None
    upload_limit_bytes: int = 10 * 1024 * 1024
    # Returns whether every member of the guild can view a channel or thread.
    is_channel_public: Callable[[int], bool] | None = None
    # Returns whether the bot can send a message there without an interaction.
    can_bot_post: Callable[[ChannelLocation], bool] | None = None

    @property
    def location(self) -> ChannelLocation:
        return ChannelLocation(self.channel_id, self.parent_channel_id, self.is_in_private_thread)

    def replace_location(self, location: ChannelLocation) -> "Actor":
        return replace(
            self,
            channel_id=location.channel_id,
            parent_channel_id=location.parent_channel_id,
            is_in_private_thread=location.is_private_thread,
        )
