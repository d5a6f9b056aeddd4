"""Scoring and pricing d20s."""
from dataclasses import dataclass
from random import Random

from bot.models import Roll
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.text import parse_whole_number

DIE_SIDES = 20
BASE_DICE_COUNT = 2
MAX_BOUGHT_DICE = 3
MAX_COMPLICATION_RANGE = 5


@dataclass(frozen=True)
class Score:
    success_count: int
    complication_count: int
    # None if the roll has no Difficulty.
    is_passed: bool | None
    # True if the roll passes only because the GM granted success at a cost.
    is_at_cost: bool
    momentum: int
    are_assists_counted: bool


def roll_d20(random: Random) -> int:
    return random.randint(1, DIE_SIDES)


def count_successes(face: int, target_number: int, critical_threshold: int) -> int:
    return 2 if face <= critical_threshold else int(face <= target_number)


def score_roll(roll: Roll) -> Score:
    leader_successes = sum(
        count_successes(die.face, roll.target_number, roll.critical_threshold) for die in roll.dice
    )
    assist_successes = sum(
        count_successes(assist.face, assist.target_number, assist.critical_threshold)
        for assist in roll.assists
    )
    success_count = leader_successes + assist_successes if leader_successes else 0
    faces = [die.face for die in roll.dice] + [assist.face for assist in roll.assists]
    complication_count = sum(face >= roll.complication_threshold for face in faces)
    is_passed = None if roll.difficulty is None else success_count >= roll.difficulty
    is_at_cost = roll.is_success_at_cost and is_passed is False
    return Score(
        success_count=success_count,
        complication_count=complication_count + is_at_cost - roll.bought_off_count,
        is_passed=True if is_at_cost else is_passed,
        is_at_cost=is_at_cost,
        momentum=0 if roll.difficulty is None else max(0, success_count - roll.difficulty),
        are_assists_counted=leader_successes > 0,
    )


def is_result_changed_by_last_assist(roll: Roll) -> bool:
    assist = roll.assists[-1]
    success_count = count_successes(assist.face, assist.target_number, assist.critical_threshold)
    has_scored = success_count > 0 and score_roll(roll).are_assists_counted
    return has_scored or assist.face >= roll.complication_threshold


def calculate_dice_cost(bought_count: int, free_count: int = 0) -> int:
    """Sum the prices 1, 2 and 3 of the bought dice, excluding the first `free_count`."""
    if not 0 <= bought_count <= MAX_BOUGHT_DICE:
        raise RuleError(f"Buy 0 to {MAX_BOUGHT_DICE} extra dice.")
    if not 0 <= free_count <= bought_count:
        raise RuleError(f"Free dice count among the extra dice. Set buy to {free_count} or more.")
    return sum(range(free_count + 1, bought_count + 1))


def get_complication_threshold(complication_range: int) -> int:
    """Accept the range's size (2) or its lowest face (19), and return the lowest face."""
    if 1 <= complication_range <= MAX_COMPLICATION_RANGE:
        return DIE_SIDES + 1 - complication_range
    if DIE_SIDES - MAX_COMPLICATION_RANGE < complication_range <= DIE_SIDES:
        return complication_range
    raise RuleError(
        "Give the complication range as its lowest face, 16 to 20, or as its size, 1 to 5."
    )


def parse_difficulty(raw_text: str) -> int:
    return parse_whole_number(raw_text, "Difficulty", 0, limits.MAX_DIFFICULTY)
