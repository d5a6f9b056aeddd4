"""Builders for the API's JSON objects, limited to the keys that discord.py reads."""

from __future__ import annotations

import mimetypes
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from .protocol import (
    DEFAULT_PERMISSIONS,
    VIEW_CHANNEL_PERMISSION,
    ChannelType,
    ComponentType,
    InteractionType,
    JsonObject,
    generate_snowflake,
)

if TYPE_CHECKING:
    from .guild import Channel, Guild, Role
    from .member import Member
    from .server import FakeDiscord

BOT_ID = 800_000_000_000_000_001
OWNER_ID = BOT_ID + 1
FIXED_TIMESTAMP = "2022-01-01T00:00:00+00:00"
_ROLE_OVERWRITE_TYPE = 0
_MEMBER_OVERWRITE_TYPE = 1


def build_user(user_id: int, name: str) -> JsonObject:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER: JsonObject = {**build_user(BOT_ID, "bot"), "bot": True}


def build_webhook_user(webhook_id: int, name: str) -> JsonObject:
    return {**build_user(webhook_id, name), "discriminator": "0000", "bot": True}


def build_application(application_id: int) -> JsonObject:
    return {
        "id": str(application_id),
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": build_user(OWNER_ID, "operator"),
        "verify_key": "",
        "flags": 0,
    }


def build_member(
    user: JsonObject, roles: Iterable[Role] = (), permissions: int = DEFAULT_PERMISSIONS
) -> JsonObject:
    return {
        "user": user,
        "roles": [str(role.id) for role in roles],
        "permissions": str(permissions),
        "joined_at": FIXED_TIMESTAMP,
        "flags": 0,
    }


def build_role(role_id: int, name: str, permissions: int = 0) -> JsonObject:
    return {"id": str(role_id), "name": name, "permissions": str(permissions), "mentionable": True}


def build_channel(channel: Channel) -> JsonObject:
    base_payload = {"id": str(channel.id), "guild_id": str(channel.guild.id), "name": channel.name}
    if channel.parent is None:
        return {
            **base_payload,
            "type": ChannelType.FORUM if channel.is_forum else ChannelType.TEXT,
            "position": 0,
            "permission_overwrites": [
                _build_view_overwrite(
                    channel.guild.id, _ROLE_OVERWRITE_TYPE, not channel.is_private
                ),
                _build_view_overwrite(BOT_ID, _MEMBER_OVERWRITE_TYPE, channel.can_bot_access),
            ],
        }
    return {
        **base_payload,
        "type": ChannelType.PRIVATE_THREAD if channel.is_private else ChannelType.PUBLIC_THREAD,
        "parent_id": str(channel.parent.id),
        "owner_id": str(OWNER_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": channel.is_archived,
            "locked": channel.is_locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": FIXED_TIMESTAMP,
        },
    }


def build_thread_member(thread: Channel) -> JsonObject:
    """Return the bot's membership of `thread`."""
    return {
        "id": str(thread.id),
        "guild_id": str(thread.guild.id),
        "user_id": str(BOT_ID),
        "join_timestamp": FIXED_TIMESTAMP,
        "flags": 0,
    }


def build_synced_channel(channel: Channel) -> JsonObject:
    """Return `channel` as a CREATE event has it, with the bot's membership of a private thread."""
    membership = {"member": build_thread_member(channel)} if channel.is_private_thread else {}
    return build_channel(channel) | membership


def build_guild(guild: Guild) -> JsonObject:
    everyone_role = build_role(guild.id, "@everyone", DEFAULT_PERMISSIONS)
    channels = [
        channel
        for channel in guild.channels
        if channel.is_synced and not (channel.is_deleted or channel.is_archived)
    ]
    return {
        "id": str(guild.id),
        "name": guild.name,
        "owner_id": str(OWNER_ID),
        "member_count": len(guild.members) + 1,
        "members": [build_member(BOT_USER)],
        "roles": [everyone_role, *(build_role(role.id, role.name) for role in guild.roles)],
        "channels": [build_channel(channel) for channel in channels if channel.parent is None],
        "threads": [
            build_synced_channel(channel) for channel in channels if channel.parent is not None
        ],
    }


def build_attachment(discord: FakeDiscord, attachment_id: int) -> JsonObject:
    attachment = discord.attachments[attachment_id]
    url = f"{discord.url}/attachments/{attachment_id}"
    return {
        "id": str(attachment_id),
        "filename": attachment.filename,
        "size": len(attachment.content),
        "content_type": mimetypes.guess_type(attachment.filename)[0],
        "url": url,
        "proxy_url": url,
    }


def build_submitted_field(custom_id: str, value: str | Sequence[str]) -> JsonObject:
    """Return one component of a modal submission: a text input if `value` is a string."""
    field: JsonObject
    if isinstance(value, str):
        field = {"type": ComponentType.TEXT_INPUT, "custom_id": custom_id, "value": value}
    else:
        field = {"type": ComponentType.STRING_SELECT, "custom_id": custom_id, "values": list(value)}
    return {"type": ComponentType.LABEL, "component": field}


def build_interaction(
    member: Member, interaction_type: InteractionType, interaction_data: JsonObject
) -> JsonObject:
    """Return an interaction object without its `token` and `message` keys."""
    guild_id, discord = str(member.guild.id), member.discord
    return {
        "id": str(generate_snowflake(discord.clock_skew_seconds - discord.delivery_delay_seconds)),
        "application_id": str(member.discord.application_id),
        "version": 1,
        "type": interaction_type,
        "data": interaction_data,
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "channel_id": str(member.channel.id),
        "channel": build_channel(member.channel),
        "member": member.build_payload(),
        "context": 0,
        "locale": "en-US",
        "guild_locale": "en-US",
        "app_permissions": str(member.channel.bot_permissions),
        "authorizing_integration_owners": {"0": guild_id},
        "attachment_size_limit": member.discord.max_attachment_bytes,
    }


def _build_view_overwrite(target_id: int, overwrite_type: int, can_view: bool) -> JsonObject:
    return {
        "id": str(target_id),
        "type": overwrite_type,
        "allow": str(VIEW_CHANNEL_PERMISSION if can_view else 0),
        "deny": str(0 if can_view else VIEW_CHANNEL_PERMISSION),
    }
