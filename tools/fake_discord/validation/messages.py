"""Limits on message content, embeds, mentions, flags and attachments."""

from collections.abc import Sequence

from ..errors import ApiError
from ..markup import get_embed_parts
from ..message import Attachment
from ..protocol import (
    EPHEMERAL_FLAG,
    MEBIBYTE_BYTES,
    SUPPRESS_EMBEDS_FLAG,
    SUPPRESS_NOTIFICATIONS_FLAG,
    ErrorCode,
    JsonObject,
)
from .components import validate_action_rows
from .constraints import require_condition, require_length

_MAX_EMBED_PART_LENGTHS = {
    "author": 256,
    "title": 256,
    "description": 4096,
    "field name": 256,
    "field value": 1024,
    "footer": 2048,
}
_MAX_TOTAL_EMBED_CHARACTERS = 6000
_MAX_ATTACHMENT_COUNT = 10
_MAX_TOTAL_ATTACHMENT_BYTES = 25 * MEBIBYTE_BYTES
_ALLOWED_FLAGS = SUPPRESS_EMBEDS_FLAG | EPHEMERAL_FLAG | SUPPRESS_NOTIFICATIONS_FLAG


def validate_message(body: JsonObject) -> None:
    """Validate the body of a request that creates or edits a message."""
    require_length("content", body.get("content"), max_length=2000)
    flags = body.get("flags") or 0
    require_condition(
        not flags & ~_ALLOWED_FLAGS, f"flags must be a subset of {_ALLOWED_FLAGS}, got {flags}"
    )
    require_length("attachments", body.get("attachments"), max_length=_MAX_ATTACHMENT_COUNT)
    _validate_embeds(body.get("embeds") or ())
    _validate_allowed_mentions(body.get("allowed_mentions") or {})
    validate_action_rows(body.get("components") or ())


def validate_attachments(attachments: Sequence[Attachment], max_attachment_bytes: int) -> None:
    """Validate the count, individual sizes and total size of `attachments`."""
    filenames = [attachment.filename for attachment in attachments]
    require_length("files", filenames, max_length=_MAX_ATTACHMENT_COUNT)
    byte_counts = [len(attachment.content) for attachment in attachments]
    if (
        max(byte_counts, default=0) > max_attachment_bytes
        or sum(byte_counts) > _MAX_TOTAL_ATTACHMENT_BYTES
    ):
        raise ApiError(413, ErrorCode.REQUEST_ENTITY_TOO_LARGE, "Request entity too large")


def _validate_embeds(embeds: Sequence[JsonObject]) -> None:
    require_length("embeds", embeds, max_length=10)
    character_count = 0
    for embed in embeds:
        parts = get_embed_parts(embed)
        require_condition(
            parts or embed.get("image") or embed.get("thumbnail"),
            "an embed must have text, an image or a thumbnail",
        )
        require_length("embed fields", embed.get("fields"), max_length=25)
        for part_name, text in parts:
            max_length = _MAX_EMBED_PART_LENGTHS[part_name]
            require_length(f"embed {part_name}", text, max_length=max_length)
            character_count += len(text)
    require_condition(
        character_count <= _MAX_TOTAL_EMBED_CHARACTERS,
        f"embeds must total at most {_MAX_TOTAL_EMBED_CHARACTERS} characters, "
        f"got {character_count}",
    )


def _validate_allowed_mentions(allowed_mentions: JsonObject) -> None:
    parsed_types = allowed_mentions.get("parse") or ()
    for mention_type in ("users", "roles"):
        allowed_ids = allowed_mentions.get(mention_type)
        require_length(f"allowed_mentions.{mention_type}", allowed_ids, max_length=100)
        require_condition(
            not (allowed_ids and mention_type in parsed_types),
            f"allowed_mentions cannot both parse and list {mention_type}",
        )
