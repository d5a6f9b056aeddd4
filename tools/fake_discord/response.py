"""The result of an interaction, as displayed to the member who sent it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import ResponseTimeoutError
from .protocol import JsonObject, RequestLine

if TYPE_CHECKING:
    from .member import Member
    from .message import Message
    from .modal import Modal


class InteractionResponse:
    """A new or updated message, a modal, or autocomplete choices.

    `latency_seconds` is the time from sending the interaction to this result.
    `acknowledgement_latency_seconds` is the time to the initial response, which is shorter if
    `is_deferred`. `requests` and `followups` grow as the bot sends further requests. A follow-up
    that completes a deferred response is stored in `message`, not in `followups`.
    """

    def __init__(
        self, member: Member, interaction_payload: JsonObject, source_message: Message | None
    ) -> None:
        # A reference to the Interaction would form a cycle that only the garbage collector frees.
        self.member = member
        self.interaction_payload = interaction_payload
        self.source_message = source_message
        self.message: Message | None = None
        self.modal: Modal | None = None
        self.choices: list[JsonObject] | None = None
        self.is_update = False
        self.is_deferred = False
        self.latency_seconds: float | None = None
        self.acknowledgement_latency_seconds: float | None = None
        self.requests: list[RequestLine] = []
        self.followups: list[Message] = []

    def __repr__(self) -> str:
        return f"<InteractionResponse {self.message or self.modal or self.choices!r}>"

    @property
    def text(self) -> str:
        return self.message.text if self.message else ""

    @property
    def rendered_text(self) -> str:
        return self.message.rendered_text if self.message else ""

    @property
    def is_ephemeral(self) -> bool:
        return self.message.is_ephemeral if self.message else False

    @property
    def button_labels(self) -> list[str]:
        return self.message.button_labels if self.message else []

    @property
    def notified_mentions(self) -> frozenset[int | str]:
        return self.message.notified_mentions if self.message else frozenset()

    @property
    def files(self) -> dict[str, bytes]:
        return self.message.files if self.message else {}

    async def wait_for_followup(self, index: int = 0) -> Message:
        """Wait until `followups[index]` exists, and return it."""
        try:
            await self.member.discord.wait_until(lambda: len(self.followups) > index)
        except ResponseTimeoutError:
            raise ResponseTimeoutError(
                f"Timed out waiting for the follow-up at index {index} of {self!r}"
            ) from None
        await self.member.guild.flush_events()
        return self.followups[index]
