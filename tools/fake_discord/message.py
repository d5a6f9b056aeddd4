"""Messages, and file attachments."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import markup, payloads
from .errors import ApiError
from .protocol import (
    EPHEMERAL_FLAG,
    LOADING_FLAG,
    SUPPRESS_NOTIFICATIONS_FLAG,
    ComponentType,
    ErrorCode,
    JsonObject,
    generate_snowflake,
)

if TYPE_CHECKING:
    from .guild import Channel
    from .member import Member

_EMPTY_BODY: JsonObject = {"content": "", "embeds": [], "components": []}
_EMPTY_BODY_JSON = json.dumps(_EMPTY_BODY)


@dataclass(frozen=True)
class Attachment:
    filename: str
    content: bytes


class Message:
    """A message that edits mutate in place. If ephemeral, it is visible only to `recipient_id`."""

    notified_mentions: frozenset[int | str] = frozenset()
    author = payloads.BOT_USER
    webhook_id: int | None = None

    def __init__(self, channel: Channel, flags: int = 0, recipient_id: int | None = None) -> None:
        self.id = generate_snowflake()
        self.channel = channel
        self.flags = flags
        self.recipient_id = recipient_id
        self.edit_count = 0
        self.is_deleted = False
        self._attachments: dict[int, Attachment] = {}
        # The garbage collector does not traverse strings, so storing the body serialized keeps
        # its pauses from growing with the message count in long benchmarks.
        self._body_json = _EMPTY_BODY_JSON

    @classmethod
    def create_in_channel(
        cls,
        channel: Channel,
        body: JsonObject,
        attachments: Sequence[Attachment] = (),
        recipient_id: int | None = None,
    ) -> Message:
        """Create a message. For an interaction response, `recipient_id` is the invoking user."""
        message = cls(channel, body.get("flags") or 0, recipient_id)
        if not message.is_loading:
            message.update_body(body, attachments)
            message._record_notifications(body)
        channel.discord.messages[message.id] = message
        if not message.is_ephemeral:
            channel.messages.append(message)
        if channel.is_archived and not channel.is_locked:
            channel.set_thread_state(is_archived=False, is_locked=False)
        return message

    def __repr__(self) -> str:
        return f"<Message {self.text!r} {self.button_labels}>"

    @property
    def body(self) -> JsonObject:
        body: JsonObject = json.loads(self._body_json)
        return body

    @property
    def content(self) -> str:
        content: str = self.body["content"]
        return content

    @property
    def embeds(self) -> list[JsonObject]:
        embeds: list[JsonObject] = self.body["embeds"]
        return embeds

    @property
    def text_parts(self) -> list[tuple[str, str]]:
        """The content and embed text in display order, as (part name, text) pairs."""
        parts = [("content", self.content)] if self.content else []
        return parts + [part for embed in self.embeds for part in markup.get_embed_parts(embed)]

    @property
    def text(self) -> str:
        """The content and embed text, with its markup."""
        return "\n".join(text for _, text in self.text_parts)

    @property
    def rendered_text(self) -> str:
        """The content and embed text, with escapes removed and mentions replaced by names."""
        names_by_id = self.channel.discord.names_by_id
        return "\n".join(
            markup.render_part(part_name, text, names_by_id) for part_name, text in self.text_parts
        )

    @property
    def is_ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL_FLAG)

    @property
    def is_loading(self) -> bool:
        return bool(self.flags & LOADING_FLAG)

    @property
    def action_rows(self) -> list[list[JsonObject]]:
        return [action_row["components"] for action_row in self.body["components"]]

    @property
    def button_labels(self) -> list[str]:
        return [get_button_label(button) for button in self.get_components(ComponentType.BUTTON)]

    @property
    def custom_ids(self) -> list[str]:
        return [
            component["custom_id"]
            for component in self.get_components()
            if "custom_id" in component
        ]

    @property
    def files(self) -> dict[str, bytes]:
        """The content of each attachment, keyed by filename."""
        return {
            attachment.filename: attachment.content for attachment in self._attachments.values()
        }

    def get_components(self, component_type: ComponentType | None = None) -> list[JsonObject]:
        """Return the components of all action rows, optionally filtered by `component_type`."""
        return [
            component
            for action_row in self.action_rows
            for component in action_row
            if component_type in (None, component["type"])
        ]

    def is_visible_to(self, member: Member) -> bool:
        is_same_guild = self.channel.guild is member.guild
        return is_same_guild and (not self.is_ephemeral or self.recipient_id == member.id)

    def mark_deleted(self) -> None:
        """Set `is_deleted`, and remove the message from its channel."""
        if not (self.is_deleted or self.is_ephemeral) and self in self.channel.messages:
            self.channel.messages.remove(self)
        self.is_deleted = True

    def check_access(self) -> None:
        """Raise ApiError if the message is deleted or the bot cannot access its channel."""
        self.channel.check_access()
        if self.is_deleted:
            raise ApiError(404, ErrorCode.UNKNOWN_MESSAGE, "Unknown Message", is_unavoidable=True)

    def apply_edit(self, changes: JsonObject, attachments: Sequence[Attachment] = ()) -> None:
        """Update the body, clear the loading flag and increment `edit_count`."""
        self.check_access()
        self.channel.check_unarchived()
        self.update_body(changes, attachments)
        self.flags &= ~LOADING_FLAG
        self.edit_count += 1

    def update_body(self, changes: JsonObject, attachments: Sequence[Attachment] = ()) -> None:
        """Replace the keys present in `changes`. Raise ApiError if the result would be empty."""
        self.channel.check_permissions(changes, attachments)
        body = {
            key: changes.get(key, current_value) or _EMPTY_BODY[key]
            for key, current_value in self.body.items()
        }
        retained_attachments = self._attachments
        if "attachments" in changes:
            retained_ids = {int(reference["id"]) for reference in changes["attachments"] or ()}
            retained_attachments = {
                attachment_id: attachment
                for attachment_id, attachment in self._attachments.items()
                if attachment_id in retained_ids
            }
        has_body = bool(body["content"].strip() or body["embeds"] or body["components"])
        if not (has_body or retained_attachments or attachments):
            raise ApiError(400, ErrorCode.EMPTY_MESSAGE, "Cannot send an empty message")
        self._attachments = retained_attachments | {
            self.channel.discord.store_attachment(attachment): attachment
            for attachment in attachments
        }
        self._body_json = json.dumps(body)

    def build_payload(self) -> JsonObject:
        """Return the API's message object."""
        return {
            **self.body,
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author,
            **({"webhook_id": str(self.webhook_id)} if self.webhook_id else {}),
            "mentions": [
                payloads.build_user(member.id, member.name)
                for member in self.channel.guild.members
                if member.id in self.notified_mentions
            ],
            "flags": self.flags,
            "attachments": [
                payloads.build_attachment(self.channel.discord, attachment_id)
                for attachment_id in self._attachments
            ],
        }

    def _record_notifications(self, body: JsonObject) -> None:
        if self.flags & SUPPRESS_NOTIFICATIONS_FLAG or not body.get("content"):
            return
        allowed_mentions = body.get("allowed_mentions")
        if allowed_mentions is None:
            parsed_types = ["users"] if self.recipient_id else ["users", "roles", "everyone"]
            allowed_mentions = {"parse": parsed_types}
        mentions = markup.get_notified_mentions(body["content"], allowed_mentions)
        if self.is_ephemeral:
            mentions &= {self.recipient_id}
        if mentions:
            self.notified_mentions = frozenset(mentions)


def get_button_label(button: JsonObject) -> str:
    """Return the label of `button`, or its emoji name if it has no label."""
    label: str = button.get("label") or button["emoji"]["name"]
    return label
