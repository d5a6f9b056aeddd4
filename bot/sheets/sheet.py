"""The Sheet value that every modal and file is parsed into, and its validation."""

from pydantic import Field, StrictBool, StrictInt, StrictStr

from bot.models import Character
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.limits import TextLimit
from bot.rules.rulesets import RULESETS
from bot.rules.rulesets.schema import Ruleset
from bot.rules.stats import validate_rating
from bot.rules.text import clean_text, format_list, normalize_text, truncate_text, validate_text
from bot.sheets.base import FileModel, check_item_count
from bot.sheets.history import History

# The option limit of the select menu in which a player chooses the beliefs to keep.
MAX_PARSED_BELIEFS = 25


class SheetBelief(FileModel):
    text: StrictStr = Field(alias="wording")
    stat: StrictStr | None = None
    is_crossed_out: StrictBool = Field(False, alias="crossed_out")


class Sheet(FileModel):
    name: StrictStr
    ruleset_key: StrictStr = Field(alias="game")
    is_npc: StrictBool = Field(False, alias="npc")
    ratings: dict[str, StrictInt] = {}
    beliefs: tuple[SheetBelief, ...] = ()
    focuses: tuple[StrictStr, ...] = ()
    talents: tuple[StrictStr, ...] = ()
    traits: tuple[StrictStr, ...] = ()
    history: History = History()


def create_sheet(character: Character, history: History = History()) -> Sheet:
    """Copy a stored character without validating it again."""
    beliefs = (
        SheetBelief.construct(
            text=str(belief.text), stat=belief.stat, is_crossed_out=belief.is_crossed_out
        )
        for belief in character.beliefs
    )
    return Sheet.construct(
        name=character.name,
        ruleset_key=character.ruleset_key,
        is_npc=character.is_npc,
        ratings=dict(character.ratings),
        beliefs=tuple(beliefs),
        focuses=character.focuses,
        talents=character.talents,
        traits=character.traits,
        history=history,
    )


def validate_sheet(sheet: Sheet) -> Sheet:
    """Return a copy with cleaned text and deduplicated lists, or raise RuleError.

    The history is validated separately, entry by entry, while a file is read.
    """
    ruleset = RULESETS.get(normalize_text(sheet.ruleset_key))
    if ruleset is None:
        ruleset_key = truncate_text(clean_text(sheet.ruleset_key))
        raise RuleError(f"“{ruleset_key}” is not a game. Use {format_list(RULESETS)}.")
    for stat, rating in sheet.ratings.items():
        _validate_stat(stat, ruleset.stat_names)
        validate_rating(rating)
    return sheet.copy(
        update={
            "ruleset_key": ruleset.key,
            "name": validate_text(sheet.name, limits.NAME),
            "beliefs": _validate_beliefs(sheet.beliefs, ruleset),
            "focuses": _validate_list(sheet.focuses, limits.FOCUS, limits.MAX_FOCUSES, "focuses"),
            "talents": _validate_list(sheet.talents, limits.TALENT, limits.MAX_TALENTS, "talents"),
            "traits": _validate_list(sheet.traits, limits.TRAIT, limits.MAX_TRAITS, "traits"),
        }
    )


def _validate_stat(stat: str | None, allowed_stats: tuple[str, ...]) -> None:
    """Require one of `allowed_stats`, or None if that is empty."""
    if stat not in (allowed_stats or (None,)):
        stat_name = truncate_text(clean_text(stat or ""))
        advice = f"Use {format_list(allowed_stats)}." if allowed_stats else "Leave it out."
        raise RuleError(f"The stat “{stat_name}” does not belong there. {advice}")


def _validate_beliefs(
    beliefs: tuple[SheetBelief, ...], ruleset: Ruleset
) -> tuple[SheetBelief, ...]:
    check_item_count(len(beliefs), MAX_PARSED_BELIEFS, ruleset.beliefs_label)
    beliefs_by_key: dict[str, SheetBelief] = {}
    for belief in beliefs:
        _validate_stat(belief.stat, ruleset.belief_stats)
        text = validate_text(belief.text, limits.BELIEF_TEXT)
        key = belief.stat or normalize_text(text)
        if key in beliefs_by_key:
            raise RuleError(f"“{belief.stat or text}” is on the sheet twice. Give it once.")
        beliefs_by_key[key] = belief.copy(update={"text": text})
    return tuple(beliefs_by_key.values())


def _validate_list(
    texts: tuple[str, ...], text_limit: TextLimit, max_count: int, plural_noun: str
) -> tuple[str, ...]:
    check_item_count(len(texts), max_count, plural_noun)
    return tuple(dict.fromkeys(validate_text(text, text_limit) for text in texts))
