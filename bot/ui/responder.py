"""Sending a response to Discord, with fallbacks for requests that it rejects."""
import logging
import secrets
from dataclasses import replace
from typing import Awaitable, Callable

import discord

from bot.ui import channels
from bot.ui.acknowledgement import Acknowledgement
from bot.ui.builders import build_message_arguments, build_modal
from bot.ui.message_editor import MessageEditor
from bot.ui.payloads import MessagePayload, ModalSpec, Response
from bot.ui.request_errors import DISCORD_REQUEST_ERRORS, ErrorCode, get_error_code, retry_request

logger = logging.getLogger(__name__)

_DONE_TEXT = "Done."
_EPHEMERAL_LOST_TEXT = "Discord lost my private reply, but what you did was saved."
_MODAL_TIMEOUT_TEXT = "That took too long for Discord to open the form. Try again."
_EMBED_REJECTED_TEXT = (
    "Discord refused the rest of this card. If that keeps happening, "
    "allow me to embed links and attach files here."
)

# Returns the id of the message that it sent.
Sender = Callable[[MessagePayload], Awaitable[int | None]]


class InteractionResponder:
    def __init__(
        self,
        interaction: discord.Interaction,
        acknowledgement: Acknowledgement,
        editor: MessageEditor,
    ) -> None:
        self._interaction = interaction
        self._acknowledgement = acknowledgement
        self._editor = editor
        # What was sent or updated so far, by message id.
        self.sent_payloads: dict[int, MessagePayload] = {}

    async def send_response(
        self, response: Response, *, is_committed: bool, should_hide_result: bool = False
    ) -> int | None:
        """Send `response`, and return its message id.

        Only the result of a committed action falls back to a regular channel message.
        `should_hide_result` keeps a result that goes to another channel out of this one.
        """
        if self._acknowledgement.is_expired and not is_committed:
            return None
        if isinstance(response, ModalSpec):
            await self._send_modal(response)
            return None
        if response.substitute and not response.target_channel_id:
            followups = [replace(response, substitute=None, followups=()), *response.followups]
            response = replace(response.substitute, followups=followups)
        if response.target_channel_id and not self._should_update(response):
            return await self._redirect_response(response, should_hide_result)
        if self._should_defer(response):
            await self._acknowledgement.defer_response()
        senders: list[Sender] = [self._send_initial_response, self._send_initial_without_embed]
        if is_committed and response.is_ephemeral:
            senders.append(self._post_in_channel)
        elif is_committed:
            senders.insert(1, self._post_in_channel)
            senders.append(self._post_without_embed)
        message_id = await self._try_senders(response, *senders)
        for followup in response.followups:
            senders = [self._send_followup, self._post_in_channel, self._post_without_embed]
            if followup.target_channel_id:
                senders = [self._post_in_channel, self._send_ephemeral_followup]
            await self._try_senders(followup, *senders)
        return message_id

    async def _redirect_response(
        self, payload: MessagePayload, should_hide_result: bool
    ) -> int | None:
        channel_id = payload.target_channel_id
        summary = _DONE_TEXT if should_hide_result else payload.content
        notice = MessagePayload(f"{summary} The table is at <#{channel_id}>.", is_ephemeral=True)
        await self._try_senders(payload.substitute or notice, self._send_initial_response)
        fallback = self._post_without_embed if should_hide_result else self._send_ephemeral_followup
        message_id = await self._try_senders(payload, self._post_in_channel, fallback)
        for followup in payload.followups:
            await self._try_senders(
                replace(followup, target_channel_id=channel_id), self._post_in_channel, fallback
            )
        return message_id

    async def _try_senders(self, payload: MessagePayload, *senders: Sender) -> int | None:
        for send_payload in senders:
            try:
                message_id = await send_payload(payload)
            except DISCORD_REQUEST_ERRORS as error:
                logger.warning("Sending a response failed: %s", error)
                continue
            if message_id:
                self.sent_payloads[message_id] = payload
            return message_id
        return None

    async def _send_modal(self, spec: ModalSpec) -> None:
        if self._acknowledgement.has_attempted_deferral:
            notice = MessagePayload(_MODAL_TIMEOUT_TEXT, is_ephemeral=True)
            await self._try_senders(notice, self._send_initial_response)
            return
        try:
            await retry_request(lambda: self._interaction.response.send_modal(build_modal(spec)))
        except DISCORD_REQUEST_ERRORS as error:
            if not _is_already_acknowledged(error):
                logger.warning("Sending a modal failed: %s", error)

    def _should_defer(self, payload: MessagePayload) -> bool:
        # An upload in the initial response counts toward Discord's deadline.
        if payload.file:
            return True
        # After a deferral, the token can edit the component's message as well as the new one.
        return not self._should_update(payload) and self._editor.is_token_needed(self._interaction)

    def _should_update(self, payload: MessagePayload) -> bool:
        return is_sent_as_edit(self._interaction, payload)

    async def _send_initial_response(self, payload: MessagePayload) -> int | None:
        if self._acknowledgement.is_deferred:
            return await self._complete_deferral(payload)
        try:
            message_id = await retry_request(lambda: self._send_callback(payload))
        except DISCORD_REQUEST_ERRORS as error:
            self._acknowledgement.record_error(error)
            if not _is_already_acknowledged(error):
                raise
            if self._acknowledgement.is_deferred:
                return await self._complete_deferral(payload)
            message_id = await self._fetch_response_id()
        self._record_token(message_id, payload.is_ephemeral)
        return message_id

    async def _send_callback(self, payload: MessagePayload) -> int | None:
        response = self._interaction.response
        if self._should_update(payload):
            result = await response.edit_message(**build_message_arguments(payload, is_edit=True))
        else:
            arguments = build_message_arguments(payload)
            result = await response.send_message(**arguments, ephemeral=payload.is_ephemeral)
        return result.message_id if result else None

    async def _fetch_response_id(self) -> int | None:
        """Return the id of a message that Discord created although its HTTP response was lost."""
        try:
            return (await retry_request(self._interaction.original_response)).id
        except DISCORD_REQUEST_ERRORS as error:
            logger.warning("Fetching a response failed: %s", error)
            return None

    async def _complete_deferral(self, payload: MessagePayload) -> int:
        source_message = self._interaction.message
        if source_message:
            self._record_token(source_message.id, source_message.flags.ephemeral)
        if self._should_update(payload) or (source_message is None and payload.is_ephemeral):
            return await self._edit_response(payload)
        if source_message is None:
            # Message edits do not trigger mention notifications or clear the ephemeral flag.
            await self._edit_response(MessagePayload(_DONE_TEXT))
        return await self._send_followup(payload)

    async def _edit_response(self, payload: MessagePayload) -> int:
        message = await retry_request(
            lambda: self._interaction.edit_original_response(
                **build_message_arguments(payload, is_edit=True)
            )
        )
        return message.id

    async def _send_initial_without_embed(self, payload: MessagePayload) -> int | None:
        return await self._send_initial_response(_remove_embed_and_file(payload))

    async def _send_followup(self, payload: MessagePayload) -> int:
        # Followups have no nonce, so a retry can post a duplicate. That is preferred to a loss.
        message = await retry_request(
            lambda: self._interaction.followup.send(
                **build_message_arguments(payload), ephemeral=payload.is_ephemeral, wait=True
            )
        )
        self._record_token(message.id, payload.is_ephemeral)
        return message.id

    async def _send_ephemeral_followup(self, payload: MessagePayload) -> int:
        # A card's buttons would post their result in this channel, which may hide its text.
        buttons = () if payload.card_key else payload.buttons
        return await self._send_followup(
            replace(payload, is_ephemeral=True, mentioned_user_ids=(), buttons=buttons)
        )

    async def _post_in_channel(self, payload: MessagePayload) -> int:
        """Send a regular message, which needs no interaction token."""
        interaction = self._interaction
        if payload.is_ephemeral:
            payload = MessagePayload(_EPHEMERAL_LOST_TEXT, mentioned_user_ids=[interaction.user.id])
        client: discord.Client = interaction.client
        channel_id = payload.target_channel_id or interaction.channel_id or 0
        channel = client.get_partial_messageable(channel_id)
        # Discord creates one message per nonce, which makes the retry idempotent.
        nonce = secrets.randbits(64)
        message = await retry_request(
            lambda: channel.send(**build_message_arguments(payload), nonce=nonce)
        )
        return message.id

    async def _post_without_embed(self, payload: MessagePayload) -> int:
        return await self._post_in_channel(_remove_embed_and_file(payload))

    def _record_token(self, message_id: int | None, is_ephemeral: bool) -> None:
        if message_id and not is_ephemeral:
            self._editor.record_token(message_id, self._interaction)


def is_sent_as_edit(interaction: discord.Interaction, payload: MessagePayload) -> bool:
    """Return whether `payload` replaces the message of the interaction's component."""
    message = interaction.message
    # An archived thread rejects edits, and a new message unarchives it.
    if message is None or channels.is_archived_thread(interaction.channel):
        return False
    # A modal reopened from an ephemeral error must not replace it with a public result.
    return payload.is_update and message.flags.ephemeral == payload.is_ephemeral


def _remove_embed_and_file(payload: MessagePayload) -> MessagePayload:
    is_incomplete = payload.title or payload.lines or payload.file
    content = f"{payload.content}\n{_EMBED_REJECTED_TEXT}" if is_incomplete else payload.content
    return replace(payload, content=content, title="", lines=(), file=None, is_update=False)


def _is_already_acknowledged(error: Exception) -> bool:
    """Return whether `error` shows that Discord applied an earlier request that raised."""
    return get_error_code(error) == ErrorCode.ALREADY_ACKNOWLEDGED
