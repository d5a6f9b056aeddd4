"""Which readers may see a piece of user text, given the channel in which it was written."""
from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable, Collection

from bot.models import UserText
from bot.models.locations import ChannelLocation

HIDDEN_TEXT = UserText("[private]")


@dataclass(frozen=True)
class Audience:
    """The readers of a message: the members of a channel, or one user if it is ephemeral."""

    # Channels that all of the readers can view.
    channel_ids: Collection[int | None] = ()
    # Returns whether every member of the guild can view a channel. None denies every channel.
    is_channel_public: Callable[[int], bool] | None = None
    # The only reader, if there is one.
    user_id: int | None = None
    is_privileged: bool = False

    def grant_privilege(self, *user_ids: int | None) -> Audience:
        """Return an audience that can read all text if its only reader is in `user_ids`."""
        is_privileged = self.user_id is not None and self.user_id in user_ids
        return replace(self, is_privileged=True) if is_privileged else self

    def can_read(self, text: UserText) -> bool:
        if text.channel_id is None or self.is_privileged:
            return True
        if self.user_id is not None and text.author_id == self.user_id:
            return True
        channel_ids = filter(None, (text.channel_id, text.parent_channel_id))
        return any(map(self._can_view_channel, channel_ids))

    def can_view_location(self, location: ChannelLocation) -> bool:
        parent_channel_id = None if location.is_private_thread else location.parent_channel_id
        return self.can_read(UserText("", None, location.channel_id, parent_channel_id))

    def filter_text(self, text: UserText) -> UserText:
        return text if self.can_read(text) else HIDDEN_TEXT

    def _can_view_channel(self, channel_id: int) -> bool:
        if channel_id in self.channel_ids:
            return True
        return self.is_channel_public is not None and self.is_channel_public(channel_id)
