"""Resolving a user's query to exactly one of several candidates."""
from typing import Callable, NamedTuple, Sequence, TypeVar

from bot.rules.errors import RuleError
from bot.rules.text import clean_text, format_list, normalize_text, truncate_text

Candidate = TypeVar("Candidate")


class Option(NamedTuple):
    """A candidate as it appears in autocomplete or in a select menu."""

    label: str
    # The value that the client submits. Labels can be ambiguous or too long.
    value: str
    search_terms: Sequence[str] = ()

    def matches_partially(self, normalized_query: str) -> bool:
        # A mobile client can send the truncated label instead of the value.
        if normalized_query.endswith("…"):
            if normalize_text(self.label).startswith(normalized_query[:-1]):
                return True
        return any(normalized_query in normalize_text(term) for term in self.search_terms)

    def matches_exactly(self, normalized_query: str) -> bool:
        terms = (self.value, self.label, *self.search_terms)
        return normalized_query in map(normalize_text, terms)


def create_plain_option(name: str) -> Option:
    return Option(name, name, [name])


def resolve_query(
    query: str,
    candidates: Sequence[Candidate],
    create_option: Callable[[Candidate], Option],
    noun: str,
) -> Candidate:
    """Return the only candidate that matches exactly, or else the only partial match.

    Raises:
        RuleError: If there is no match or there are several. It lists the alternatives.
    """
    normalized_query = normalize_text(query)
    options = dict(enumerate(map(create_option, candidates)))
    matches = [
        index for index, option in options.items() if option.matches_exactly(normalized_query)
    ]
    if normalized_query and not matches:
        matches = [
            index for index, option in options.items() if option.matches_partially(normalized_query)
        ]
    if len(matches) == 1:
        return candidates[matches[0]]
    quoted_query = f"“{truncate_text(clean_text(query))}”"
    labels = [f"“{truncate_text(options[index].label, 80)}”" for index in matches or options]
    if matches:
        raise RuleError(f"{quoted_query} could be {format_list(labels)}. Pick one from the list.")
    advice = f"Choose {format_list(labels)}." if labels else "There is none to choose from."
    raise RuleError(f"No {noun} matches {quoted_query}. {advice}")
