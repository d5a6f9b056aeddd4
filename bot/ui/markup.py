"""Escaping user text for Markdown, and measuring text as Discord does."""
import re

from bot.models.locations import MessageLocation

# Characters that can start formatting, a formula, a mention, a link, an emoji code or a list.
_SPECIAL_CHARACTER = re.compile(r"[\\*_~|`$<>#\[\]@]|:(?=\S)|&(?=#?\w+;)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
_RIGHT_TO_LEFT_CHARACTER = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def escape_text(text: str) -> str:
    """Escape `text` so that Discord and other Markdown renderers display it literally."""
    # A function is faster than a template, which Python expands anew for each match.
    escaped_text = _SPECIAL_CHARACTER.sub(lambda match: "\\" + match[0], text)
    escaped_text = _LIST_NUMBER.sub(r"\1\\\2", escaped_text)
    # Bidirectional isolation prevents right-to-left text from reordering adjacent numbers.
    return f"\u2068{escaped_text}\u2069" if _RIGHT_TO_LEFT_CHARACTER.search(text) else escaped_text


def format_mention(user_id: int) -> str:
    """Format a user mention. An erased user has the id 0."""
    return f"<@{user_id}>" if user_id else "someone"


def format_message_url(guild_id: int, location: MessageLocation) -> str:
    return f"https://discord.com/channels/{guild_id}/{location.channel_id}/{location.message_id}"


def get_utf16_length(text: str) -> int:
    """Count UTF-16 code units, an upper bound on the length that Discord checks."""
    return len(text.encode("utf-16-le")) // 2


def truncate_utf16(text: str, max_length: int) -> str:
    if get_utf16_length(text) <= max_length:
        return text
    return text.encode("utf-16-le")[: 2 * (max_length - 1)].decode("utf-16-le", "ignore") + "…"
