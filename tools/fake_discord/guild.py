"""Guilds, channels and roles, and the gateway events that their changes dispatch."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import payloads
from .errors import ApiError, ClientValidationError
from .member import Member
from .message import Attachment, Message
from .protocol import (
    ATTACH_FILES_PERMISSION,
    DEFAULT_PERMISSIONS,
    EMBED_LINKS_PERMISSION,
    VIEW_CHANNEL_PERMISSION,
    ErrorCode,
    JsonObject,
    generate_guild_id,
    generate_snowflake,
)

if TYPE_CHECKING:
    from .server import FakeDiscord


@dataclass(frozen=True)
class Role:
    id: int
    name: str


class Guild:
    """A guild that initially contains the bot and `default_channel`."""

    def __init__(self, discord: FakeDiscord, name: str, guild_id: int | None = None) -> None:
        self.discord = discord
        self.id = guild_id or generate_guild_id()
        self.name = name
        self.channels: list[Channel] = []
        self.roles: list[Role] = []
        self.members: list[Member] = []
        self.is_available = True
        # False suppresses CHANNEL_CREATE for the default channel, which GUILD_CREATE includes.
        self.has_bot = False
        self.default_channel = self.add_channel("general")
        self._connect_bot()

    def __repr__(self) -> str:
        return f"<Guild {self.name}>"

    def add_channel(
        self, name: str | None = None, is_private: bool = False, can_bot_access: bool = True
    ) -> Channel:
        name = name or f"channel-{len(self.channels)}"
        return Channel(self, name, is_private=is_private, can_bot_access=can_bot_access)

    def add_forum(self, name: str | None = None, is_private: bool = False) -> Channel:
        """Add a forum channel. Its `add_thread` creates a post."""
        name = name or f"forum-{len(self.channels)}"
        return Channel(self, name, is_private=is_private, is_forum=True)

    def add_role(self, name: str | None = None) -> Role:
        role = Role(generate_snowflake(), name or f"role-{len(self.roles) + 1}")
        self.roles.append(role)
        self.discord.names_by_id[role.id] = role.name
        payload = {"guild_id": str(self.id), "role": payloads.build_role(role.id, role.name)}
        self.dispatch_event("GUILD_ROLE_CREATE", payload)
        return role

    def add_member(
        self,
        name: str,
        can_manage_guild: bool = False,
        roles: Iterable[Role] = (),
        user_id: int | None = None,
    ) -> Member:
        """Add a member in `default_channel`. Pass `user_id` to reuse a user of another guild."""
        member = Member(
            user_id or generate_snowflake(),
            name,
            self.default_channel,
            can_manage_guild,
            list(roles),
        )
        self.members.append(member)
        self.discord.names_by_id[member.id] = name
        return member

    async def kick_bot(self) -> None:
        """Remove the bot from the guild."""
        self.dispatch_event("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False
        await self.flush_events()

    async def start_outage(self) -> None:
        """Mark the guild unavailable until `invite_bot` is called."""
        self.dispatch_event("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.is_available = False
        await self.flush_events()

    async def invite_bot(self) -> None:
        """Add the bot again after `kick_bot`, or end an outage."""
        self._connect_bot()
        await self.flush_events()

    def dispatch_event(self, event_name: str, payload: JsonObject) -> None:
        """Dispatch a gateway event if the bot is a member of the guild."""
        if self.has_bot:
            self.discord.gateway.dispatch_event(self, event_name, payload)

    async def flush_events(self) -> None:
        """Wait until the bot has read every event dispatched to this guild's shard."""
        await self.discord.gateway.flush_events(self)

    def _connect_bot(self) -> None:
        payload = payloads.build_guild(self)
        if self.has_bot:
            # Only this key distinguishes the end of an outage from a guild join.
            payload["unavailable"] = False
        self.has_bot = self.is_available = True
        self.dispatch_event("GUILD_CREATE", payload)


class Channel:
    """A text or forum channel, or a thread if `parent` is set."""

    def __init__(
        self,
        guild: Guild,
        name: str,
        parent: Channel | None = None,
        channel_id: int | None = None,
        is_private: bool = False,
        is_forum: bool = False,
        can_bot_access: bool = True,
    ) -> None:
        self.guild = guild
        self.discord = guild.discord
        self.id = channel_id or generate_snowflake()
        self.name = name
        self.parent = parent
        # True for a private thread, or a channel that denies View Channel to @everyone.
        self.is_private = is_private
        self.is_forum = is_forum
        self.is_deleted = False
        # False denies the bot the Embed Links and Attach Files permissions in this channel.
        self.can_bot_embed = True
        # How Discord enforces that: False rejects any such message, and True drops the embeds of
        # a request to a channel route. Its documentation specifies neither.
        self.should_drop_embeds = False
        # False denies the bot View Channel or, in a thread, membership. Tokens need neither.
        self.can_bot_access = can_bot_access
        # Threads only. An assignment dispatches no event, unlike `set_thread_state`.
        self.is_archived = False
        self.is_locked = False
        self.messages_by_nonce: dict[str, Message] = {}
        self.messages: list[Message] = []
        guild.channels.append(self)
        self.discord.channels[self.id] = self
        self.discord.names_by_id[self.id] = name
        self._dispatch_change("CREATE", payloads.build_synced_channel(self))

    def __repr__(self) -> str:
        return f"<Channel #{self.name}>"

    @property
    def is_private_thread(self) -> bool:
        return self.parent is not None and self.is_private

    @property
    def is_synced(self) -> bool:
        """Whether the gateway reports this channel. It omits threads that the bot cannot view."""
        return self.parent is None or (self.can_bot_access and self.parent.can_bot_access)

    @property
    def bot_permissions(self) -> int:
        """The `app_permissions` of an interaction, which do not reflect thread membership."""
        permissions = DEFAULT_PERMISSIONS
        if not (self.parent or self).can_bot_access:
            permissions &= ~VIEW_CHANNEL_PERMISSION
        if not self.can_bot_embed:
            permissions &= ~(EMBED_LINKS_PERMISSION | ATTACH_FILES_PERMISSION)
        return permissions

    def add_thread(
        self, name: str | None = None, is_private: bool = False, can_bot_access: bool = True
    ) -> Channel:
        if self.is_forum and is_private:
            raise ClientValidationError(f"A post of the forum #{self.name} cannot be private.")
        return Channel(
            self.guild,
            name or f"thread-{len(self.guild.channels)}",
            parent=self,
            is_private=is_private,
            can_bot_access=can_bot_access,
        )

    def set_thread_state(self, is_archived: bool, is_locked: bool) -> None:
        """Dispatch THREAD_UPDATE, and after unarchiving also the bot's membership."""
        is_unarchiving = self.is_archived and not is_archived
        self.is_archived, self.is_locked = is_archived, is_locked
        self._dispatch_change("UPDATE", payloads.build_channel(self))
        if is_unarchiving and self.is_private_thread:
            self._dispatch_change("MEMBER_UPDATE", payloads.build_thread_member(self))

    async def update_thread(self, is_archived: bool = False, is_locked: bool = False) -> None:
        """Archive, lock or, by default, reopen the thread, and wait until the bot has the event."""
        self.set_thread_state(is_archived, is_locked)
        await self.guild.flush_events()

    async def delete_channel(self) -> None:
        """Delete the channel and its threads. Discord dispatches no events for those threads."""
        for channel in self.guild.channels:
            if self in (channel, channel.parent):
                channel.is_deleted = True
        self._dispatch_change("DELETE", payloads.build_channel(self))
        await self.guild.flush_events()

    def check_access(self) -> None:
        """Raise ApiError if the channel is deleted or the bot is not in the guild."""
        if self.is_deleted:
            raise ApiError(404, ErrorCode.UNKNOWN_CHANNEL, "Unknown Channel", is_unavoidable=True)
        if not self.guild.has_bot:
            raise ApiError(403, ErrorCode.MISSING_ACCESS, "Missing Access", is_unavoidable=True)

    def check_route_access(self) -> None:
        """Raise ApiError if the bot cannot use this channel's routes."""
        self.check_access()
        if not (self.can_bot_access and self.bot_permissions & VIEW_CHANNEL_PERMISSION):
            raise ApiError(403, ErrorCode.MISSING_ACCESS, "Missing Access", is_unavoidable=True)

    def check_accepts_messages(self) -> None:
        if self.is_forum:
            raise ApiError(
                400, ErrorCode.NON_TEXT_CHANNEL, "Cannot send messages in a non-text channel"
            )
        self.check_unlocked()

    def check_unlocked(self) -> None:
        if self.is_locked:
            raise ApiError(403, ErrorCode.THREAD_LOCKED, "Thread is locked", is_unavoidable=True)

    def check_unarchived(self) -> None:
        if self.is_archived:
            raise ApiError(
                400, ErrorCode.THREAD_ARCHIVED, "Thread is archived", is_unavoidable=True
            )

    def filter_embeds(self, body: JsonObject) -> JsonObject:
        """Return the part of `body` that a channel route applies."""
        return (
            {**body, "embeds": []} if self.should_drop_embeds and not self.can_bot_embed else body
        )

    def check_permissions(self, body: JsonObject, attachments: Sequence[Attachment]) -> None:
        """Raise ApiError if the message has embeds or attachments and `can_bot_embed` is false."""
        is_restricted = not (self.can_bot_embed or self.should_drop_embeds)
        if is_restricted and (body.get("embeds") or attachments):
            raise ApiError(
                403, ErrorCode.MISSING_PERMISSIONS, "Missing Permissions", is_unavoidable=True
            )

    def _dispatch_change(self, event_suffix: str, payload: JsonObject) -> None:
        event_prefix = "THREAD" if self.parent else "CHANNEL"
        if self.is_synced:
            self.guild.dispatch_event(f"{event_prefix}_{event_suffix}", payload)
