"""Editing a posted message through an interaction token, or else through its channel."""
import logging
import time
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Awaitable, Callable

import discord
from cachetools import LRUCache, TTLCache

from bot.models.locations import MessageLocation
from bot.ui.builders import build_message_arguments
from bot.ui.payloads import MessagePayload
from bot.ui.request_errors import DISCORD_REQUEST_ERRORS, ErrorCode, get_error_code, retry_request

logger = logging.getLogger(__name__)

# Discord's 15 minutes start when it creates the interaction, before the token is recorded.
TOKEN_TTL_SECONDS = 15 * 60 - 10
_MAX_TRACKED_MESSAGES = 10_000


class EditFailure(Enum):
    MISSING_ACCESS = auto()
    # The content and the buttons were updated, and the embed was removed.
    MISSING_EMBED_LINKS = auto()
    THREAD_ARCHIVED = auto()
    THREAD_LOCKED = auto()
    # For example, a deleted message or an outage.
    OTHER = auto()


_FAILURES_BY_CODE: dict[int | None, EditFailure] = {
    ErrorCode.MISSING_ACCESS: EditFailure.MISSING_ACCESS,
    ErrorCode.MISSING_PERMISSIONS: EditFailure.MISSING_EMBED_LINKS,
    ErrorCode.THREAD_ARCHIVED: EditFailure.THREAD_ARCHIVED,
    ErrorCode.THREAD_LOCKED: EditFailure.THREAD_LOCKED,
}


class MessageEditor:
    """A token is preferred, because it needs no channel access and has its own rate limit."""

    def __init__(self, client: discord.Client, timer: Callable[[], float] = time.monotonic) -> None:
        self._client = client
        self._webhooks: TTLCache[int, discord.Webhook] = TTLCache(
            _MAX_TRACKED_MESSAGES, TOKEN_TTL_SECONDS, timer
        )
        self._inaccessible_ids: LRUCache[int, None] = LRUCache(_MAX_TRACKED_MESSAGES)

    def record_token(self, message_id: int, interaction: discord.Interaction) -> None:
        """Record that `interaction` sent or updated the message, so that its token can edit it."""
        self._webhooks[message_id] = interaction.followup

    def is_token_needed(self, interaction: discord.Interaction) -> bool:
        """Return whether only this interaction's token could edit the message of its component."""
        message, permissions = interaction.message, interaction.app_permissions
        if message is None or message.flags.ephemeral or message.id in self._webhooks:
            return False
        has_permissions = permissions.view_channel and permissions.embed_links
        # `app_permissions` does not show whether the bot is a member of a private thread.
        return not has_permissions or message.id in self._inaccessible_ids

    async def edit_message(
        self, location: MessageLocation, payload: MessagePayload
    ) -> EditFailure | None:
        """Replace the message with `payload`. Return None on success."""
        self._inaccessible_ids.pop(location.message_id, None)
        try:
            return await self._edit_by_best_route(location, payload)
        except DISCORD_REQUEST_ERRORS as error:
            logger.info("Editing message %s failed: %s", location.message_id, error)
            failure = _FAILURES_BY_CODE.get(get_error_code(error), EditFailure.OTHER)
        if failure is EditFailure.MISSING_ACCESS:
            self._inaccessible_ids[location.message_id] = None
        elif failure is EditFailure.MISSING_EMBED_LINKS and (payload.title or payload.lines):
            await self.edit_message(location, replace(payload, title="", lines=()))
        return failure

    async def _edit_by_best_route(
        self, location: MessageLocation, payload: MessagePayload
    ) -> EditFailure | None:
        channel_id, message_id = location
        if webhook := self._webhooks.get(message_id):
            try:
                return await _send_edit(partial(webhook.edit_message, message_id), payload)
            except DISCORD_REQUEST_ERRORS as error:
                logger.info("Editing message %s with a token failed: %s", message_id, error)
                if _is_token_rejected(error) and self._webhooks.get(message_id) is webhook:
                    del self._webhooks[message_id]
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        return await _send_edit(message.edit, payload)


async def _send_edit(
    edit_message: Callable[..., Awaitable[discord.Message]], payload: MessagePayload
) -> EditFailure | None:
    message = await retry_request(
        lambda: edit_message(**build_message_arguments(payload, is_edit=True))
    )
    # Without Embed Links, Discord can accept the edit and drop its embed.
    has_lost_embed = (payload.title or payload.lines) and not message.embeds
    if has_lost_embed and not message.flags.suppress_embeds:
        return EditFailure.MISSING_EMBED_LINKS
    return None


def _is_token_rejected(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (401, 404)
