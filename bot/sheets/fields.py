"""Formatting a sheet as modal fields, and applying submitted fields to it."""
from typing import Mapping, NamedTuple
from zlib import crc32

from bot.rules.errors import RuleError
from bot.rules.rulesets import RULESETS
from bot.rules.rulesets.schema import Ruleset, StatGroup
from bot.rules.text import clean_text, format_list, truncate_text
from bot.sheets import parsing
from bot.sheets.parsing import StatEntry
from bot.sheets.sheet import Sheet, SheetBelief, validate_sheet

# Keys are embedded in custom ids, so they must not contain a colon.
NAME_KEY = "name"
BELIEFS_KEY = "beliefs"
# Each is also the name of a Sheet attribute.
LIST_KEYS = ("focuses", "talents", "traits")

_MAX_PREVIEW_LENGTH = 450


class FieldValue(NamedTuple):
    text: str
    # The fingerprint of the prefilled text, or None if the field was not prefilled.
    fingerprint: str | None = None

    @property
    def is_modified(self) -> bool:
        return compute_fingerprint(self.text) != self.fingerprint


class StaleFieldError(RuleError):
    """A modified field's stored value changed while the modal was open."""


def compute_fingerprint(text: str) -> str:
    """Return a checksum of `text` that ignores blank lines and differences in whitespace."""
    cleaned_text = "\n".join(filter(None, map(clean_text, text.splitlines())))
    return f"{crc32(cleaned_text.encode()):x}"


def get_rating_groups(ruleset: Ruleset) -> dict[str, StatGroup]:
    """Return the stat groups by field key, except one that is edited in the beliefs field."""
    return {
        f"ratings_{index}": group
        for index, group in enumerate(ruleset.stat_groups)
        if group.names != ruleset.belief_stats
    }


def get_field_labels(ruleset: Ruleset) -> dict[str, str]:
    return {
        NAME_KEY: "Name",
        BELIEFS_KEY: ruleset.beliefs_label,
        **{key: group.plural for key, group in get_rating_groups(ruleset).items()},
        **{key: key.capitalize() for key in LIST_KEYS},
    }


def format_fields(sheet: Sheet) -> dict[str, str]:
    """Return the text of each field, by key."""
    ruleset = RULESETS[sheet.ruleset_key]
    belief_lines = (
        list(_map_lines_to_stat_entries(sheet))
        if ruleset.has_stat_beliefs
        else [belief.text for belief in sheet.beliefs]
    )
    groups = get_rating_groups(ruleset)
    return {
        NAME_KEY: sheet.name,
        BELIEFS_KEY: "\n".join(belief_lines),
        **{key: format_ratings(sheet.ratings, group) for key, group in groups.items()},
        **{key: "\n".join(getattr(sheet, key)) for key in LIST_KEYS},
    }


def format_ratings(ratings: Mapping[str, int], group: StatGroup) -> str:
    return ", ".join(f"{stat} {ratings[stat]}" for stat in group.names if stat in ratings)


def apply_fields(sheet: Sheet, values_by_key: Mapping[str, FieldValue]) -> Sheet:
    """Return a validated copy of `sheet` with the modified fields. Unknown keys are ignored."""
    labels = get_field_labels(RULESETS[sheet.ruleset_key])
    modified_values = {
        key: value for key, value in values_by_key.items() if key in labels and value.is_modified
    }
    _reject_stale_fields(sheet, modified_values, labels)
    for key, value in modified_values.items():
        sheet = sheet.copy(update=_parse_field(sheet, key, labels[key], value.text))
    return validate_sheet(sheet)


def _reject_stale_fields(
    sheet: Sheet, modified_values: Mapping[str, FieldValue], labels: Mapping[str, str]
) -> None:
    current_texts = format_fields(sheet)
    conflicts = []
    for key, value in modified_values.items():
        accepted_fingerprints = (value.fingerprint, compute_fingerprint(value.text))
        current_text = current_texts[key]
        if value.fingerprint and compute_fingerprint(current_text) not in accepted_fingerprints:
            preview = clean_text(current_text.replace("\n", " / "))
            conflicts.append(f"{labels[key]} (now “{truncate_text(preview, _MAX_PREVIEW_LENGTH)}”)")
    if conflicts:
        raise StaleFieldError(
            "While your form was open, a newer change was made to "
            f"{format_list(conflicts, 'and')}. "
            "Nothing was saved. Reopen your form, and submit it again to replace that."
        )


def _parse_field(sheet: Sheet, key: str, label: str, text: str) -> dict[str, object]:
    """Return the Sheet attributes that the field sets."""
    ruleset = RULESETS[sheet.ruleset_key]
    if key == NAME_KEY:
        return {"name": text}
    if key in LIST_KEYS:
        return {key: tuple(parsing.parse_list_items(text, label, getattr(sheet, key)))}
    if group := get_rating_groups(ruleset).get(key):
        return {"ratings": _replace_ratings(sheet, group, parsing.parse_ratings(text, group))}
    if ruleset.has_stat_beliefs:
        return _parse_stat_beliefs(sheet, ruleset.stat_groups[0], text)
    prefilled_lines = [belief.text for belief in sheet.beliefs]
    belief_texts = parsing.parse_belief_texts(text, label, prefilled_lines)
    return {"beliefs": tuple(SheetBelief(text=belief_text) for belief_text in belief_texts)}


def _parse_stat_beliefs(sheet: Sheet, group: StatGroup, text: str) -> dict[str, object]:
    entries = parsing.parse_stat_entries(text, group, _map_lines_to_stat_entries(sheet))
    ratings = {entry.stat: entry.rating for entry in entries if entry.rating is not None}
    beliefs = (SheetBelief(text=entry.text, stat=entry.stat) for entry in entries if entry.text)
    return {"ratings": _replace_ratings(sheet, group, ratings), "beliefs": tuple(beliefs)}


def _replace_ratings(sheet: Sheet, group: StatGroup, ratings: dict[str, int]) -> dict[str, int]:
    """Return the sheet's ratings, with those of `group` replaced by `ratings`."""
    other_ratings = {
        stat: rating for stat, rating in sheet.ratings.items() if stat not in group.names
    }
    return other_ratings | ratings


def _map_lines_to_stat_entries(sheet: Sheet) -> dict[str, StatEntry]:
    """Return the entry of each stat that has a rating or belief, keyed by its formatted line."""
    texts_by_stat = {belief.stat: belief.text for belief in sheet.beliefs}
    entries_by_line = {}
    for stat in RULESETS[sheet.ruleset_key].belief_stats:
        entry = StatEntry(stat, sheet.ratings.get(stat), texts_by_stat.get(stat, ""))
        prefix = stat if entry.rating is None else f"{stat} {entry.rating}"
        if entry.text or entry.rating is not None:
            entries_by_line[f"{prefix}: {entry.text}" if entry.text else prefix] = entry
    return entries_by_line
