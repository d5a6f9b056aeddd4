"""Creating an Actor from an interaction."""
from dataclasses import replace
from functools import partial
from typing import Iterable

import discord
import orjson
from cachetools import FIFOCache

from bot.models.locations import ChannelLocation
from bot.rules import limits
from bot.rules.text import clean_text, truncate_text
from bot.service.actor import Actor
from bot.ui import channels
from bot.ui.archived_threads import fetch_uncached_threads

_MAX_PENDING_INTERACTIONS = 5000


class ActorFactory:
    """Takes role ids from the raw gateway payload, because `Member.roles` omits uncached roles.

    No role is cached just after startup, or in a guild with a commands-only installation.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._role_ids: FIFOCache[int, list[int]] = FIFOCache(_MAX_PENDING_INTERACTIONS)

    def record_gateway_message(self, message: str) -> None:
        """Handle `on_socket_raw_receive`, which precedes the interaction's own events."""
        if "INTERACTION_CREATE" in message:
            match orjson.loads(message):
                case {"t": "INTERACTION_CREATE", "d": {"id": id_text, "member": {"roles": roles}}}:
                    self._role_ids[int(id_text)] = list(map(int, roles))

    def create_actor(self, interaction: discord.Interaction) -> Actor:
        user, permissions = interaction.user, interaction.permissions
        display_name = truncate_text(clean_text(user.display_name), limits.NAME.max_length)
        return Actor(
            guild_id=interaction.guild_id or 0,
            channel_id=interaction.channel_id or 0,
            user_id=user.id,
            display_name=display_name or "Someone",
            parent_channel_id=getattr(interaction.channel, "parent_id", None),
            is_in_private_thread=channels.is_private_thread(interaction.channel),
            is_in_forum=channels.is_forum_post(interaction.channel),
            can_manage_guild=permissions.manage_guild or permissions.administrator,
            role_ids=self._role_ids.pop(interaction.id, []),
            interaction_id=interaction.id,
            upload_limit_bytes=interaction.filesize_limit,
            is_channel_public=partial(channels.is_channel_public, interaction.guild),
            can_bot_post=partial(channels.can_bot_post, interaction.guild, {}),
        )

    async def add_archived_threads(
        self, actor: Actor, locations: Iterable[ChannelLocation]
    ) -> Actor:
        """Return an actor whose `can_bot_post` knows `locations`, or `actor` if it already does."""
        guild = self._client.get_guild(actor.guild_id)
        threads = await fetch_uncached_threads(guild, locations) if guild else {}
        if not threads:
            return actor
        return replace(actor, can_bot_post=partial(channels.can_bot_post, guild, threads))

    def create_background_actor(self, guild_id: int) -> Actor:
        guild = self._client.get_guild(guild_id)
        return Actor(guild_id, is_channel_public=partial(channels.is_channel_public, guild))
