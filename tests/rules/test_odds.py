"""The odds, compared with known values and with exhaustive enumeration."""
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from bot.rules.odds import calculate_odds


@pytest.mark.parametrize(
    "target_number, critical_threshold, dice_count, difficulty, percentages",
    [
        (14, 4, 2, 3, ["24.0", "70.0", "47.8"]),
        (14, 4, 3, 3, ["55.9", "91.0", "86.3"]),
        (12, 1, 2, 2, ["40.0", "100.0", "72.8"]),
    ],
)
def test_odds_match_known_values(
    target_number, critical_threshold, dice_count, difficulty, percentages
):
    odds = calculate_odds(target_number, critical_threshold, difficulty)[dice_count - 2]
    assert odds.bought_count == dice_count - 2
    assert [f"{float(100 * probability):.1f}" for probability in odds[1:]] == percentages


def enumerate_odds(target_number, critical_threshold, dice_count, difficulty):
    """Compute the three probabilities from every face of every die and every subset to keep."""
    face_scores = [
        (face <= target_number or face == 1) + (face <= critical_threshold) for face in range(1, 21)
    ]

    @cache
    def get_probability(rolled_count, kept_successes):
        outcomes = product(face_scores, repeat=rolled_count)
        pass_count = sum(kept_successes + sum(scores) >= difficulty for scores in outcomes)
        return Fraction(pass_count, 20**rolled_count)

    @cache
    def get_best_probability(scores):
        return max(
            get_probability(dice_count - kept_count, sum(kept_scores))
            for kept_count in range(dice_count + 1)
            for kept_scores in combinations(scores, kept_count)
        )

    total = sum(map(get_best_probability, product(face_scores, repeat=dice_count)))
    return (
        get_probability(dice_count, 0),
        get_probability(dice_count - 1, 2),
        total / 20**dice_count,
    )


@pytest.mark.parametrize("thresholds", [(0, 1), (7, 1), (14, 4), (8, 8), (20, 5), (40, 20)])
@pytest.mark.parametrize("dice_count", [2, 3])
def test_odds_match_enumeration(thresholds, dice_count):
    for difficulty in range(2 * dice_count + 2):
        odds = calculate_odds(*thresholds, difficulty)[dice_count - 2]
        assert odds[1:] == enumerate_odds(*thresholds, dice_count, difficulty)


def test_ten_successes_require_five_criticals():
    odds = calculate_odds(14, 4, 10)[-1]
    probability = Fraction(4, 20)
    assert odds == (3, probability**5, probability**4, (1 - (1 - probability) ** 2) ** 5)
