"""Cleaning, validating, comparing and formatting text."""
import re
import unicodedata
from typing import Iterable

from bot.rules.errors import RuleError
from bot.rules.limits import TextLimit

MAX_LISTED_ITEMS = 10
# Discord's longest input. Normalization takes quadratic time in a run of combining marks.
MAX_RAW_TEXT_LENGTH = 6000

# Control characters, zero-width spaces, bidirectional overrides and lone surrogates.
_INVISIBLE_CHARACTERS = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def clean_text(text: str) -> str:
    """Remove invisible characters, apply NFC, and collapse whitespace to single spaces."""
    if len(text) > MAX_RAW_TEXT_LENGTH:
        raise RuleError(f"The text “{_quote_raw_text(text)}” is far too long. Shorten it.")
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE_CHARACTERS.sub("", text)).split())


def validate_text(raw_text: str, limit: TextLimit, *, is_required: bool = True) -> str:
    """Return the cleaned text, or raise RuleError if it is missing or exceeds `limit`."""
    if len(raw_text) > MAX_RAW_TEXT_LENGTH:
        raise RuleError(
            f"The {limit.field_name} “{_quote_raw_text(raw_text)}” has over "
            f"{MAX_RAW_TEXT_LENGTH} characters. Shorten it to {limit.max_length}."
        )
    text = clean_text(raw_text)
    if is_required and not text:
        raise RuleError(f"The {limit.field_name} is empty. Type a few words.")
    if len(text) > limit.max_length:
        raise RuleError(
            f"The {limit.field_name} “{truncate_text(text)}” has {len(text)} characters. "
            f"Shorten it to {limit.max_length}."
        )
    return text


def parse_whole_number(raw_text: str, field_name: str, min_value: int, max_value: int) -> int:
    text = clean_text(raw_text)
    if not (re.fullmatch(r"\d{1,9}", text) and min_value <= int(text) <= max_value):
        raise RuleError(f"Type the {field_name} as a whole number from {min_value} to {max_value}.")
    return int(text)


def normalize_text(text: str) -> str:
    """Return the comparison key, which ignores case and the style of quotation marks."""
    return clean_text(text).casefold().translate(_STRAIGHT_QUOTES)


def contains_text(texts: Iterable[str], text: str) -> bool:
    return normalize_text(text) in map(normalize_text, texts)


def truncate_text(text: str, max_length: int = 40) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def format_list(items: Iterable[str], conjunction: str = "or") -> str:
    *leading_items, last_item = items
    if len(leading_items) >= MAX_LISTED_ITEMS:
        leading_items, last_item = leading_items[:MAX_LISTED_ITEMS], "others"
    return f"{', '.join(leading_items)} {conjunction} {last_item}" if leading_items else last_item


def format_count(count: int, singular: str, plural: str = "") -> str:
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def _quote_raw_text(text: str) -> str:
    return truncate_text(clean_text(text[:100]))
