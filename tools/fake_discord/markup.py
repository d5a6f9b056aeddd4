"""Mention parsing and plain-text rendering of Discord's message markup."""

import re
from collections.abc import Callable, Mapping

from .protocol import JsonObject

_USER_MENTION_PATTERN = re.compile(r"<@!?(\d+)>")
_ROLE_MENTION_PATTERN = re.compile(r"<@&(\d+)>")
_EVERYONE_MENTION_PATTERN = re.compile(r"@(everyone|here)")
_TOKEN_PATTERN = re.compile(
    r"\\(?P<escaped>[^0-9A-Za-z\s])"
    r"|(?P<code>(?P<fence>`{1,3}).+?(?P=fence))"
    r"|<(?P<prefix>[@#])[!&]?(?P<id>\d+)>",
    re.DOTALL,
)
_ZERO_WIDTH_SPACE = "\u200b"


def get_notified_mentions(content: str, allowed_mentions: JsonObject) -> set[int | str]:
    """Return the user ids and role ids that `content` notifies, plus "everyone" if it applies."""
    parsed_types = allowed_mentions.get("parse") or ()
    notified_mentions: set[int | str] = set()
    if "everyone" in parsed_types and _EVERYONE_MENTION_PATTERN.search(content):
        notified_mentions.add("everyone")
    for mention_type, pattern in (
        ("users", _USER_MENTION_PATTERN),
        ("roles", _ROLE_MENTION_PATTERN),
    ):
        mentioned_ids = set(map(int, pattern.findall(content)))
        if mention_type not in parsed_types:
            mentioned_ids &= set(map(int, allowed_mentions.get(mention_type) or ()))
        notified_mentions |= mentioned_ids
    return notified_mentions


def render_text(text: str, names_by_id: Mapping[int, str]) -> str:
    """Remove escapes from `text`, and replace each mention of an id in `names_by_id`."""

    def render_token(token: re.Match[str]) -> str:
        if token["id"] and int(token["id"]) in names_by_id:
            return token["prefix"] + names_by_id[int(token["id"])]
        return token["escaped"] or token[0]

    return _TOKEN_PATTERN.sub(render_token, text).replace(_ZERO_WIDTH_SPACE, "")


def get_embed_parts(embed: JsonObject) -> list[tuple[str, str]]:
    """Return the non-empty text of `embed` in display order, as (part name, text) pairs."""
    parts = [
        ("author", (embed.get("author") or {}).get("name")),
        ("title", embed.get("title")),
        ("description", embed.get("description")),
    ]
    for field in embed.get("fields") or ():
        parts += [("field name", field["name"]), ("field value", field["value"])]
    parts.append(("footer", (embed.get("footer") or {}).get("text")))
    return [(part_name, text) for part_name, text in parts if text]


def render_part(
    part_name: str,
    text: str,
    names_by_id: Mapping[int, str],
    renderer: Callable[[str, Mapping[int, str]], str] = render_text,
) -> str:
    """Render `text` with the markup that Discord supports in the part `part_name`."""
    # Authors and footers support no Markdown. Titles and field names support no mentions.
    if part_name in ("author", "footer"):
        return text
    return renderer(text, {} if part_name in ("title", "field name") else names_by_id)
