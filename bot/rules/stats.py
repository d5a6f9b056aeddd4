"""Parsing a pair of stats, such as "daring sec" or "10+4", into a target number."""
import re
from dataclasses import dataclass
from itertools import product

from bot.models import Character
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.rulesets.schema import Ruleset
from bot.rules.text import clean_text, format_list, normalize_text, truncate_text

# A stat's name, or a literal rating.
Operand = str | int
# An operand, and the rating typed after it, as in "Duty 6".
RatedOperand = tuple[Operand, int | None]


@dataclass(frozen=True)
class Target:
    label: str
    number: int
    critical_threshold: int
    # The tested stat that can have a belief, in a ruleset that has such stats.
    stat: str | None = None
    second_rating: int | None = None


def split_operands(expression: str) -> list[str]:
    # A mobile client can send the autocomplete label, "Daring + Conn (target 12)", as the value.
    expression = re.sub(r"\(target \d+\)$", "", normalize_text(expression))
    return [token for token in re.split(r"[\s+,&/]+", expression) if token not in ("", "and")]


def is_numeric(expression: str) -> bool:
    return all(token.isdecimal() for token in split_operands(expression))


def requires_sheet(expression: str) -> bool:
    """Return whether `expression` names a stat without giving its rating."""
    operands = _pair_tokens_with_ratings(expression)
    return not all(token.isdecimal() or rating for token, rating in operands)


def parse_target(
    ruleset: Ruleset, expression: str, character: Character | None, has_focus: bool
) -> Target:
    (first_operand, first_literal), (second_operand, second_literal) = _parse_operands(
        ruleset, expression
    )
    stat = first_operand if isinstance(first_operand, str) and ruleset.has_stat_beliefs else None
    if character and ruleset.has_stat_beliefs and not stat:
        group = ruleset.stat_groups[0]
        raise RuleError(
            f"Every {ruleset.test_noun} uses one {group.singular}. "
            f"Name it, as in {group.names[0]} + {second_operand}."
        )
    first_rating = _get_rating(ruleset, first_operand, character, first_literal)
    second_rating = _get_rating(ruleset, second_operand, character, second_literal)
    critical_threshold = max(1, second_rating) if has_focus else 1
    return Target(
        f"{first_operand} + {second_operand}",
        first_rating + second_rating,
        critical_threshold,
        stat,
        second_rating,
    )


def parse_operand_names(ruleset: Ruleset, expression: str) -> tuple[str | None, str]:
    """Parse without a sheet. The first is None if a ruleset with stat beliefs leaves it open."""
    tokens = split_operands(expression)
    if ruleset.has_stat_beliefs and len(tokens) == 1:
        second_group = ruleset.stat_groups[1]
        matches = [
            name for name in _match_operands(ruleset, tokens[0]) if name in second_group.names
        ]
        if len(matches) == 1:
            return None, str(matches[0])
    (first_operand, _), (second_operand, _) = _parse_operands(ruleset, expression)
    return str(first_operand), str(second_operand)


def validate_rating(rating: int) -> int:
    if not 0 <= rating <= limits.MAX_RATING:
        raise RuleError(f"A rating runs from 0 to {limits.MAX_RATING}, so {rating} won't do.")
    return rating


def _pair_tokens_with_ratings(expression: str) -> list[tuple[str, str]]:
    """Pair each token with the rating that follows it, as in "Duty 6 + Battle 4", or with ""."""
    tokens = split_operands(expression)
    if len(tokens) <= 2:
        return [(token, "") for token in tokens]
    return re.findall(r"(\S+)(?:(?<!\d) (\d{1,9})(?!\S))?", " ".join(tokens))


def _parse_operands(ruleset: Ruleset, expression: str) -> tuple[RatedOperand, RatedOperand]:
    tokens = _pair_tokens_with_ratings(expression)
    matches = [
        [
            (operand, validate_rating(int(rating)) if rating else None)
            for operand in _match_operands(ruleset, token)
        ]
        for token, rating in (tokens if len(tokens) == 2 else ())
    ]
    first_group, second_group = ruleset.stat_groups
    pairs = [
        (first, second)
        for combination in (product(*matches) if matches else ())
        for first, second in (combination, combination[::-1])
        if first[0] not in second_group.names and second[0] not in first_group.names
    ]
    quoted_expression = f"“{truncate_text(clean_text(expression))}”"
    if not pairs:
        raise RuleError(
            f"{quoted_expression} is not one {first_group.singular} and one "
            f"{second_group.singular}. Type a pair such as {first_group.names[0]} + "
            f"{second_group.names[0]}, or numbers such as 10+4."
        )
    if is_numeric(expression):
        return max(pairs) if ruleset.is_second_stat_smaller else pairs[0]
    labels = dict.fromkeys(f"{first} + {second}" for (first, _), (second, _) in pairs)
    if len(labels) > 1:
        alternatives = format_list(labels)
        raise RuleError(f"{quoted_expression} could be {alternatives}. Type a little more.")
    return pairs[0]


def _match_operands(ruleset: Ruleset, token: str) -> list[Operand]:
    if re.fullmatch(r"\d{1,9}", token):
        return [validate_rating(int(token))]
    stat_names = ruleset.stat_names
    prefix_matches: list[Operand] = [
        name for name in stat_names if name.casefold().startswith(token)
    ]
    return prefix_matches or [name for name in stat_names if token in name.casefold()]


def _get_rating(
    ruleset: Ruleset, operand: Operand, character: Character | None, literal_rating: int | None
) -> int:
    if isinstance(operand, int):
        return operand
    if literal_rating is not None:
        rating = character.ratings.get(operand) if character and not character.is_npc else None
        if character and rating not in (None, literal_rating):
            raise RuleError(f"{character.name}'s {operand} is {rating}. Leave the number out.")
        return literal_rating
    if character is None:
        raise RuleError(f"There is no sheet to read {operand} from. Type numbers, such as 10+4.")
    if operand not in character.ratings:
        alternative = "" if operand in ruleset.belief_stats else ", or type the number in its place"
        raise RuleError(
            f"{character.name} has no {operand} rating. Add it with /character edit{alternative}."
        )
    return character.ratings[operand]
