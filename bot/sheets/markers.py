"""Stripping list markers: bullets, numbering and enclosing quotation marks."""
import re

from bot.rules.text import clean_text

_BULLET_PATTERN = re.compile(
    r"^(?:[•◦▪●‣·]\s*|[-–—*+>](?:\s+|$)|[-–—](?=[^\d-])|\*(?=[^*]*$)|\(?\d{1,2}[.)](?!\d)\s*)"
)
_QUOTED_LIST_PATTERN = re.compile(r'["“][^"“”]+["”](?:\s*[,;]?\s*["“][^"“”]+["”])+')
# Maps each opening quotation mark to the marks that can close it.
_CLOSING_QUOTES = {'"': '"”', "“": '”"', "”": "”", "„": "“”", "«": "»", "'": "'’", "‘": "’'"}
OPENING_QUOTES = "".join(_CLOSING_QUOTES)


def strip_markers(text: str) -> str:
    """Clean `text`, and strip its leading bullet or number and its enclosing quotation marks."""
    return _strip_quotes(strip_bullet(clean_text(text)))


def strip_bullet(line: str) -> str:
    return _BULLET_PATTERN.sub("", line)


def strip_numbering(lines: list[str]) -> list[str]:
    """Strip prefixes such as "1: " only if they are sequential, since text can start with one."""
    matches = [
        re.fullmatch(rf"#?{line_number}\s*[-–—:]\s+(.+)", line)
        for line_number, line in enumerate(lines, start=1)
    ]
    return [match[1] for match in matches if match] if len(lines) > 1 and all(matches) else lines


def is_quoted_list(line: str) -> bool:
    """Return whether `line` consists of several quoted items, as in “One”, “Two”."""
    return bool(_QUOTED_LIST_PATTERN.fullmatch(strip_bullet(line)))


def _strip_quotes(text: str) -> str:
    # A list separator can follow the closing quotation mark.
    quoted_text = text.rstrip(",;.")
    closing_quotes, inner_text = _CLOSING_QUOTES.get(quoted_text[:1], ""), quoted_text[1:-1]
    if len(quoted_text) < 2 or quoted_text[-1] not in closing_quotes:
        return text
    # In “Yes” means “no”, the outer quotes are not a pair. The lookahead excludes apostrophes.
    return text if re.search(rf"[{closing_quotes}](?!\w)", inner_text) else inner_text.strip()
