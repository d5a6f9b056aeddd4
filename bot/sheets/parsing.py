"""Parsing free-form ratings, beliefs and lists from modal fields.

`prefilled_lines` are the lines of the field's current value. They are preserved verbatim.
"""
import re
from contextlib import contextmanager
from typing import Collection, Iterable, Iterator, Mapping, NamedTuple

from bot.rules.errors import RuleError
from bot.rules.rulesets.schema import StatGroup
from bot.rules.stats import validate_rating
from bot.rules.text import clean_text, format_list, normalize_text, truncate_text
from bot.sheets.markers import (
    OPENING_QUOTES,
    is_quoted_list,
    strip_bullet,
    strip_markers,
    strip_numbering,
)

_MAX_RATING_DIGITS = 9
_WORD_PATTERN = r"[^\W\d_]+"
# Also matches negative and decimal numbers, so that _parse_rating rejects them.
_NUMBER_PATTERN = r"(?:(?<![\w-])[-−])?\d+(?:\.\d+)?"
_STAT_ENTRY_PATTERN = re.compile(
    rf"(?:(?P<leading_rating>{_NUMBER_PATTERN})\s*)?(?P<stat>{_WORD_PATTERN})\.?"
    r"(?(leading_rating)|(?:\s*(?P<rating_separator>[:=(]|[-–—](?=\s))?"
    rf"\s*(?P<trailing_rating>{_NUMBER_PATTERN})\)?)?)"
    r"\s*(?P<text_separator>[:=,;|/]|\.(?!\.)|[-–—](?!\d))?\s*(?P<text>.*)"
)


class StatEntry(NamedTuple):
    """A stat with an optional rating and belief text, as in "Duty 8: My House before myself"."""

    stat: str
    rating: int | None
    text: str


def parse_ratings(text: str, group: StatGroup) -> dict[str, int]:
    ratings: dict[str, int] = {}
    for line_number, line in _split_lines(text):
        with _add_error_location(group.plural, line_number, line):
            for segment in re.split(r"[,;|/]", strip_bullet(line)):
                for stat, rating in _parse_rating_pairs(segment, group):
                    if ratings.setdefault(stat, rating) != rating:
                        raise RuleError(f"{stat} has two different ratings. Keep one.")
    return ratings


def parse_belief_texts(text: str, label: str, prefilled_lines: Collection[str]) -> list[str]:
    """Parse one belief per line."""
    belief_texts = []
    for line_number, line in _split_lines(text, label, prefilled_lines):
        with _add_error_location(label, line_number, line):
            if line not in prefilled_lines and is_quoted_list(line):
                raise RuleError("That looks like more than one. Give each a line of its own.")
        belief_texts.append(line if line in prefilled_lines else strip_markers(line))
    return list(filter(None, belief_texts))


def parse_list_items(text: str, label: str, prefilled_lines: Collection[str]) -> list[str]:
    """Parse one item per line, or split a single line at separators outside parentheses."""
    raw_items = [line for _, line in _split_lines(text, label, prefilled_lines)]
    if len(raw_items) == 1 and raw_items[0] not in prefilled_lines:
        raw_items = re.split(r"[,;](?![^()]*\))", raw_items[0])
    items = (item if item in prefilled_lines else strip_markers(item) for item in raw_items)
    return list(filter(None, items))


def parse_stat_entries(
    text: str, group: StatGroup, prefilled_lines: Mapping[str, StatEntry]
) -> list[StatEntry]:
    entries_by_stat: dict[str, StatEntry] = {}
    for line_number, line in _split_lines(text, group.plural, prefilled_lines):
        with _add_error_location(group.plural, line_number, line):
            entries: Iterable[StatEntry] = (
                [prefilled_lines[line]]
                if line in prefilled_lines
                else _parse_entry_line(strip_markers(line), group)
            )
            for entry in entries:
                if entries_by_stat.setdefault(entry.stat, entry) != entry:
                    raise RuleError(f"{entry.stat} is there twice. Keep one.")
    return list(entries_by_stat.values())


def _split_lines(
    text: str, heading: str = "", prefilled_lines: Collection[str] = ()
) -> Iterable[tuple[int, str]]:
    """Return (line number, line) pairs, without blank lines, numbering or a leading `heading`."""
    lines_by_number = {
        line_number: line
        for line_number, line in enumerate(map(clean_text, text.splitlines()), start=1)
        if line
    }
    first_line_number = min(lines_by_number, default=0)
    if heading and lines_by_number and lines_by_number[first_line_number] not in prefilled_lines:
        if first_line := re.sub(
            rf"(?i)^{heading}\s*(?::\s*|$)", "", lines_by_number[first_line_number]
        ):
            lines_by_number[first_line_number] = first_line
        else:
            del lines_by_number[first_line_number]
    lines = list(lines_by_number.values())
    has_prefilled_line = any(line in prefilled_lines for line in lines)
    return zip(lines_by_number, lines if has_prefilled_line else strip_numbering(lines))


@contextmanager
def _add_error_location(label: str, line_number: int, line: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        location = f"{label}, line {line_number} (“{truncate_text(line, 60)}”)"
        raise RuleError(f"{location}: {error}") from error


def _parse_rating_pairs(segment: str, group: StatGroup) -> Iterator[tuple[str, int]]:
    """Parse alternating stats and numbers, in either order."""
    ignored_words = set(map(normalize_text, ("and", group.plural, *group.heading_aliases)))
    tokens = [
        token
        for token in re.findall(f"{_NUMBER_PATTERN}|{_WORD_PATTERN}", segment)
        if normalize_text(token) not in ignored_words
    ]
    stat_tokens, rating_tokens = tokens[::2], tokens[1::2]
    if tokens and not tokens[0].isalpha():
        stat_tokens, rating_tokens = rating_tokens, stat_tokens
    if (
        len(stat_tokens) != len(rating_tokens)
        or not all(map(str.isalpha, stat_tokens))
        or any(map(str.isalpha, rating_tokens))
    ):
        raise RuleError(f"Give each {group.singular} one number, as in {group.example}.")
    for stat_token, rating_token in zip(stat_tokens, rating_tokens):
        yield _resolve_stat(stat_token, group), _parse_rating(rating_token)


def _parse_entry_line(line: str, group: StatGroup) -> Iterator[StatEntry]:
    remainder = line
    while remainder:
        match = _STAT_ENTRY_PATTERN.fullmatch(remainder)
        if match is None:
            raise RuleError(f"Start with the {group.singular}, as in {group.example}.")
        stat = _resolve_stat(match["stat"], group)
        rating_token = match["leading_rating"] or match["trailing_rating"]
        text, remainder = _split_at_next_entry(match, group)
        if not (rating_token or text) or _is_ambiguous(match, text, group):
            raise RuleError(f"Put the score first and then a colon, as in {group.example}.")
        rating = _parse_rating(rating_token) if rating_token else None
        yield StatEntry(stat, rating, strip_markers(text))


def _is_ambiguous(match: re.Match[str], text: str, group: StatGroup) -> bool:
    """Return whether an entry has two parses, as "Duty: 3 debts to pay" and "Truth hurts" do."""
    if not text or match["text_separator"] not in (None, ",") or text[0] in OPENING_QUOTES:
        return False
    return (
        match["rating_separator"] == ":"
        or not (match["leading_rating"] or match["trailing_rating"])
        or bool(re.search(_build_rated_stat_pattern(group), text))
    )


def _split_at_next_entry(match: re.Match[str], group: StatGroup) -> tuple[str, str]:
    """Return the entry's belief text, and the remainder of the line from the next entry on."""
    text = match["text"]
    adjacent_entry = re.match(rf"(?i:and )?(?={_build_rated_stat_pattern(group)})", text)
    if adjacent_entry and match["text_separator"] in (None, *",;|/."):
        return "", text[adjacent_entry.end() :]
    # The next entry must use the same order, so "Duty 8: Three oaths, 1 truth" is one entry.
    entry_pattern = _build_rated_stat_pattern(group, is_rating_first=bool(match["leading_rating"]))
    boundary_pattern = (
        rf"\s*[,;|/]\s*(?={entry_pattern}(?:\s*(?:[-–—:=,;|/]|$)|\s[{OPENING_QUOTES}]\S))"
    )
    belief_text, *remainder = re.split(boundary_pattern, text, maxsplit=1)
    return belief_text, "".join(remainder)


def _build_rated_stat_pattern(group: StatGroup, is_rating_first: bool | None = None) -> str:
    """Match a stat's prefix with a rating, in either order if `is_rating_first` is None."""
    prefixes = "|".join(stat[:length] for stat in group.names for length in range(len(stat), 0, -1))
    patterns = {False: rf"(?:{prefixes})\s*[-–—:=(]?\s*\d+\b\)?", True: rf"\d+\s*(?:{prefixes})\b"}
    pattern = "|".join(patterns.values()) if is_rating_first is None else patterns[is_rating_first]
    return rf"\b(?i:{pattern})"


def _resolve_stat(prefix: str, group: StatGroup) -> str:
    normalized_prefix = normalize_text(prefix)
    matches = [stat for stat in group.names if normalize_text(stat).startswith(normalized_prefix)]
    if len(matches) > 1:
        raise RuleError(f"“{prefix}” could be {format_list(matches)}. Type a little more.")
    if not matches:
        raise RuleError(
            f"“{truncate_text(prefix)}” is no {group.singular}. Use {format_list(group.names)}."
        )
    return matches[0]


def _parse_rating(token: str) -> int:
    if not token.isdecimal() or len(token) > _MAX_RATING_DIGITS:
        raise RuleError(f"{truncate_text(token)} is not a rating. Use a whole number from 0 to 20.")
    return validate_rating(int(token))
