"""Exact probabilities of passing a test: with no spend, with a set die, and with a re-roll."""
from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from bot.rules.dice import BASE_DICE_COUNT, DIE_SIDES, MAX_BOUGHT_DICE, count_successes


class Odds(NamedTuple):
    bought_count: int
    without_spend: Fraction
    with_set_die: Fraction
    with_reroll: Fraction


def calculate_base_probability(
    target_number: int, critical_threshold: int, difficulty: int
) -> Fraction:
    """Return the probability of passing with no bought dice and no spend."""
    face_counts = _count_faces(target_number, critical_threshold)
    return Fraction(
        _count_passes(face_counts, BASE_DICE_COUNT, difficulty), DIE_SIDES**BASE_DICE_COUNT
    )


def calculate_odds(target_number: int, critical_threshold: int, difficulty: int) -> list[Odds]:
    """Return the odds for each number of bought dice."""
    face_counts = _count_faces(target_number, critical_threshold)
    count_passes = partial(_count_passes, face_counts)

    def count_passes_with_reroll(dice_count: int) -> int:
        """Count the passing outcomes among DIE_SIDES ** (2 * dice_count), with optimal play."""
        pass_count = 0
        for scores in combinations_with_replacement((2, 1, 0), dice_count):
            permutation_count = factorial(dice_count) // prod(
                map(factorial, Counter(scores).values())
            )
            # `scores` is in descending order, so a prefix is the best set of that size to keep.
            best_pass_count = max(
                count_passes(dice_count - kept_count, difficulty - sum(scores[:kept_count]))
                * DIE_SIDES**kept_count
                for kept_count in range(dice_count + 1)
            )
            outcome_count = permutation_count * prod(face_counts[score] for score in scores)
            pass_count += outcome_count * best_pass_count
        return pass_count

    return [
        Odds(
            bought_count=total_dice_count - BASE_DICE_COUNT,
            without_spend=Fraction(
                count_passes(total_dice_count, difficulty), DIE_SIDES**total_dice_count
            ),
            with_set_die=Fraction(
                count_passes(total_dice_count - 1, difficulty - 2),
                DIE_SIDES ** (total_dice_count - 1),
            ),
            with_reroll=Fraction(
                count_passes_with_reroll(total_dice_count), DIE_SIDES ** (2 * total_dice_count)
            ),
        )
        for total_dice_count in range(BASE_DICE_COUNT, BASE_DICE_COUNT + MAX_BOUGHT_DICE + 1)
    ]


def _count_faces(target_number: int, critical_threshold: int) -> tuple[int, ...]:
    """Return the number of faces that score 0, 1 and 2 successes."""
    scores = [
        count_successes(face, target_number, critical_threshold) for face in range(1, DIE_SIDES + 1)
    ]
    return tuple(map(scores.count, range(3)))


@lru_cache(maxsize=1024)
def _count_passes(face_counts: tuple[int, ...], dice_count: int, required_successes: int) -> int:
    """Count the passing outcomes among DIE_SIDES ** dice_count."""
    if dice_count == 0:
        return int(required_successes <= 0)
    return sum(
        face_count * _count_passes(face_counts, dice_count - 1, required_successes - successes)
        for successes, face_count in enumerate(face_counts)
    )
