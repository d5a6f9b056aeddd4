"""The lifecycle of an interaction: delivery, initial response, follow-ups and token expiry."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from .errors import ApiError, ResponseTimeoutError, create_invalid_body_error
from .message import Attachment, Message
from .modal import Modal
from .protocol import (
    EPHEMERAL_FLAG,
    LOADING_FLAG,
    ORIGINAL_MESSAGE_ID,
    CallbackType,
    ErrorCode,
    InteractionType,
    JsonObject,
)
from .response import InteractionResponse

if TYPE_CHECKING:
    from .member import Member

_MESSAGE_CALLBACKS = {CallbackType.CHANNEL_MESSAGE, CallbackType.DEFERRED_CHANNEL_MESSAGE}
_UPDATE_CALLBACKS = {CallbackType.UPDATE_MESSAGE, CallbackType.DEFERRED_UPDATE_MESSAGE}
_DEFERRED_CALLBACKS = {CallbackType.DEFERRED_CHANNEL_MESSAGE, CallbackType.DEFERRED_UPDATE_MESSAGE}
_ALLOWED_CALLBACKS = {
    InteractionType.APPLICATION_COMMAND: {*_MESSAGE_CALLBACKS, CallbackType.MODAL},
    InteractionType.MESSAGE_COMPONENT: {
        *_MESSAGE_CALLBACKS,
        *_UPDATE_CALLBACKS,
        CallbackType.MODAL,
    },
    InteractionType.MODAL_SUBMIT: {*_MESSAGE_CALLBACKS, *_UPDATE_CALLBACKS},
    InteractionType.AUTOCOMPLETE: {CallbackType.AUTOCOMPLETE_RESULT},
}

_token_counter = itertools.count(1)


class Interaction:
    """The server-side state of one interaction.

    `source_message` contains the component that triggered it. `original_message` is the message
    that the webhook routes address as "@original".
    """

    def __init__(
        self, member: Member, payload: JsonObject, source_message: Message | None = None
    ) -> None:
        self.member = member
        self.discord = member.discord
        self.payload = payload
        self.token = f"token-{next(_token_counter)}"
        self.source_message = source_message
        self.original_message: Message | None = None
        self.response = InteractionResponse(member, payload, source_message)
        self.api_errors: list[ApiError] = []
        self._is_invalidated = False
        self._send_time_seconds = 0.0
        self._waiter: asyncio.Future[None] | None = None

    @property
    def age_seconds(self) -> float:
        return perf_counter() - self._send_time_seconds

    @property
    def is_acknowledged(self) -> bool:
        return self.response.acknowledgement_latency_seconds is not None

    async def deliver_to_bot(self) -> InteractionResponse:
        """Dispatch INTERACTION_CREATE, and return the response once it has a visible result."""
        discord, guild, response = self.discord, self.member.guild, self.response
        if not discord.gateway.get_sessions(guild):
            raise ResponseTimeoutError(f"No bot is connected to the shard of {guild.name}.")
        discord.register_interaction(self)
        self._send_time_seconds = perf_counter()
        self.advance_age(discord.delivery_delay_seconds)
        # No bot can acknowledge an interaction that is delivered after its deadline.
        self._is_invalidated = (
            discord.delivery_delay_seconds > discord.acknowledgement_timeout_seconds
        )
        guild.dispatch_event("INTERACTION_CREATE", {**self.payload, "token": self.token})
        await self._wait_for_state_change(
            discord.acknowledgement_timeout_seconds - discord.delivery_delay_seconds
        )
        if response.is_deferred and response.latency_seconds is None:
            await self._wait_for_state_change(discord.deferred_response_timeout_seconds)
        if response.latency_seconds is None:
            error_summary = (
                "The bot deferred the response and did not complete it."
                if response.is_deferred
                else "The bot did not respond."
            )
            raise ResponseTimeoutError("\n".join([error_summary, *map(str, self.api_errors)]))
        if response.modal or discord.should_validate:
            # discord.py registers a modal or view only after it reads the HTTP response, and the
            # caller's next interaction could otherwise arrive first.
            await guild.flush_events()
        return response

    def advance_age(self, duration_seconds: float) -> None:
        self._send_time_seconds -= duration_seconds

    def invalidate_token(self) -> None:
        """Expire the token early. The resulting API errors are marked `is_unavoidable`."""
        self._is_invalidated = True
        self._notify_waiter()

    def handle_callback(
        self, callback_type: int, callback_data: JsonObject, attachments: Sequence[Attachment]
    ) -> Message | None:
        """Apply the initial response, and return the message that it created or updated."""
        self._validate_callback(callback_type)
        message = None
        if callback_type == CallbackType.CHANNEL_MESSAGE:
            message = self.original_message = self._create_message(callback_data, attachments)
        elif callback_type == CallbackType.DEFERRED_CHANNEL_MESSAGE:
            flags = (callback_data.get("flags") or 0) & EPHEMERAL_FLAG | LOADING_FLAG
            message = self.original_message = self._create_message({"flags": flags})
        elif callback_type == CallbackType.UPDATE_MESSAGE:
            message = self._require_source_message()
            message.apply_edit(callback_data, attachments)
            self.original_message = message
        elif callback_type == CallbackType.DEFERRED_UPDATE_MESSAGE:
            self.original_message = self._require_source_message()
        elif callback_type == CallbackType.MODAL:
            self.response.modal = Modal(callback_data, self.member, self.source_message)
        else:
            self.response.choices = callback_data["choices"]
        self.response.acknowledgement_latency_seconds = self.age_seconds
        self.response.is_deferred = callback_type in _DEFERRED_CALLBACKS
        if not self.response.is_deferred:
            self._complete_response(message)
        self._notify_waiter()
        return message

    def create_followup(self, body: JsonObject, attachments: Sequence[Attachment]) -> Message:
        """Create a follow-up message, or replace the loading message of a deferred response."""
        self._validate_token()
        original_message = self.original_message
        if original_message and original_message.is_loading and not original_message.is_deleted:
            # Discord applies this as an edit: it sends no notifications and ignores the flags.
            return self.edit_message(ORIGINAL_MESSAGE_ID, body, attachments)
        message = self._create_message(body, attachments)
        if not self._complete_response(message):
            self.response.followups.append(message)
        return message

    def edit_message(
        self, message_id: str, changes: JsonObject, attachments: Sequence[Attachment]
    ) -> Message:
        """Edit the original message or a follow-up."""
        message = self.get_message(message_id)
        message.apply_edit(changes, attachments)
        self._complete_response(message)
        return message

    def get_message(self, message_id: str) -> Message:
        """Return the message `message_id`, which must be accessible with this token."""
        self._validate_token()
        candidates = [self.original_message, self.response.message, *self.response.followups]
        messages_by_id = {str(candidate.id): candidate for candidate in candidates if candidate}
        is_original = message_id == ORIGINAL_MESSAGE_ID
        message = self.original_message if is_original else messages_by_id.get(message_id)
        if message is None:
            raise ApiError(404, ErrorCode.UNKNOWN_MESSAGE, "Unknown Message")
        message.check_access()
        return message

    def _validate_callback(self, callback_type: int) -> None:
        if self.is_acknowledged:
            raise ApiError(
                400, ErrorCode.ALREADY_ACKNOWLEDGED, "Interaction has already been acknowledged."
            )
        if self._is_invalidated or self.age_seconds > self.discord.acknowledgement_timeout_seconds:
            raise ApiError(
                404,
                ErrorCode.UNKNOWN_INTERACTION,
                "Unknown interaction",
                is_unavoidable=self._is_invalidated,
            )
        interaction_type = InteractionType(self.payload["type"])
        if callback_type not in _ALLOWED_CALLBACKS[interaction_type]:
            raise create_invalid_body_error(
                f"callback type {callback_type} is invalid for {interaction_type.name}"
            )

    def _require_source_message(self) -> Message:
        if self.source_message is None:
            raise create_invalid_body_error(
                "an update callback requires an interaction triggered by a message component"
            )
        return self.source_message

    def _validate_token(self) -> None:
        if not self.is_acknowledged:
            raise ApiError(
                404,
                ErrorCode.UNKNOWN_WEBHOOK,
                "Unknown Webhook",
                is_unavoidable=self._is_invalidated,
            )
        if self._is_invalidated or self.age_seconds > self.discord.token_lifetime_seconds:
            raise ApiError(
                401,
                ErrorCode.INVALID_WEBHOOK_TOKEN,
                "Invalid Webhook Token",
                is_unavoidable=self._is_invalidated,
            )

    def _create_message(self, body: JsonObject, attachments: Sequence[Attachment] = ()) -> Message:
        channel = self.member.channel
        channel.check_access()
        if channel.is_locked and not (body.get("flags") or 0) & EPHEMERAL_FLAG:
            channel.check_unarchived()
        return Message.create_in_channel(channel, body, attachments, recipient_id=self.member.id)

    def _complete_response(self, message: Message | None) -> bool:
        """Record `message` as the result. Return False if the response is already complete."""
        if self.response.latency_seconds is not None:
            return False
        self.response.latency_seconds = self.age_seconds
        self.response.message = message
        self.response.is_update = message is not None and message is self.source_message
        self._notify_waiter()
        return True

    async def _wait_for_state_change(self, timeout_seconds: float) -> None:
        loop = asyncio.get_running_loop()
        self._waiter = loop.create_future()
        timeout_handle = loop.call_later(timeout_seconds, self._notify_waiter)
        try:
            await self._waiter
        finally:
            timeout_handle.cancel()

    def _notify_waiter(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)
