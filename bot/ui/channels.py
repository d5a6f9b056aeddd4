"""The type, state and permissions of channels, according to discord.py's cache."""
from typing import Mapping

import discord

from bot.models.locations import ChannelLocation

# Discord replaces the metadata of a channel that the bot cannot view.
_OBFUSCATED_CHANNEL_NAME = "___hidden___"


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def is_archived_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.archived


def is_locked_and_archived(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.archived and channel.locked


def is_forum_post(channel: object) -> bool:
    """A public thread whose parent is not cached is assumed to be a post."""
    if not isinstance(channel, discord.Thread) or channel.is_private():
        return False
    return not isinstance(channel.parent, discord.TextChannel)


def is_channel_public(guild: discord.Guild | None, channel_id: int) -> bool:
    """Return whether @everyone can view the channel. One that is not cached counts as private."""
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and is_channel_public(guild, channel.parent_id)
    if guild is None or channel is None or channel.name == _OBFUSCATED_CHANNEL_NAME:
        return False
    return channel.permissions_for(guild.default_role).view_channel


def can_bot_post(
    guild: discord.Guild | None,
    fetched_threads: Mapping[int, discord.Thread],
    location: ChannelLocation,
) -> bool:
    """A thread that is neither cached nor in `fetched_threads` counts as inaccessible."""
    channel = (
        guild.get_channel(location.parent_channel_id or location.channel_id) if guild else None
    )
    if guild is None or guild.me is None or channel is None:
        return False
    permissions = channel.permissions_for(guild.me)
    if channel.name == _OBFUSCATED_CHANNEL_NAME or not permissions.view_channel:
        return False
    if location.parent_channel_id is None:
        return permissions.send_messages
    thread = guild.get_thread(location.channel_id)
    has_access = thread is not None and (not thread.is_private() or thread.me is not None)
    if location.channel_id in fetched_threads:
        # Discord returns a private thread only to a bot that can access it.
        thread, has_access = fetched_threads[location.channel_id], True
    if thread is None or not permissions.send_messages_in_threads:
        return False
    # An archived thread needs no check, because a message unarchives it.
    return permissions.manage_threads or (has_access and not thread.locked)
