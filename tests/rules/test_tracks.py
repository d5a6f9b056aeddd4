"""Tracks and extended tasks."""
import pytest

from bot.models import UserText
from bot.rules import assists, limits, rolls, tracks
from bot.rules.adjustments import Adjustment
from bot.rules.stats import Target
from tests.rules.helpers import (
    GM_ID,
    PROGRESS_OPTION,
    adjust_roll,
    create_random,
    create_track,
    expect_rule_error,
)


@pytest.fixture
def track(mission):
    return create_track(mission, 12, resistance=1, difficulty=1)


def test_sta_passes_reach_two_breakthroughs_and_completion(ilsa, track):
    results = []
    for _ in range(4):
        roll = ilsa.roll_dice("daring security", 5, 19, track=track)
        results.append((track.progress, roll.breakthrough_count, track.is_complete))
    assert results == [(3, 0, False), (6, 1, False), (9, 1, False), (12, 0, True)]
    with expect_rule_error("is complete"):
        tracks.require_incomplete_track(track)


def test_dune_third_hit_with_quality_one_meets_requirement_of_seven(dune_mission, sefa):
    track, results = create_track(dune_mission, 7, difficulty=1), []
    for _ in range(3):
        roll = sefa.roll_dice("duty battle", 5, 19, track=track, quality=1)
        results.append((track.progress, roll.breakthrough_count, track.is_complete))
    assert results == [(3, 0, False), (6, 0, False), (7, 0, True)]


@pytest.mark.parametrize(
    "resistance, faces, expected_progress",
    [(0, (19, 19), 0), (0, (5, 20), 3), (9, (5, 19), 1), (9, (5, 20), 0), (9, (5, 20, 20), 0)],
)
def test_progress_subtracts_resistance_and_then_complications(
    mission, ilsa, resistance, faces, expected_progress
):
    track, extra_count = create_track(mission, 12, resistance, difficulty=1), len(faces) - 2
    ilsa.roll_dice("10+4", *faces, track=track, bought_count=extra_count, free_count=extra_count)
    assert track.total == expected_progress


def test_roll_difficulty_overrides_track_default(ilsa, track):
    assert ilsa.roll_dice("10+4", track=track, difficulty=0).difficulty == 0


def test_ship_assist_supplies_higher_department(ilsa, track):
    roll = ilsa.roll_dice("daring conn", 5, 19, track=track)
    target = Target("9 + 5", 14, 5)
    assists.add_assist(GM_ID, roll, UserText("Ship"), target, create_random(19), is_ship=True)
    assert track.progress == 4


def test_progress_follows_reroll_buy_off_and_veto(ilsa, track):
    roll = ilsa.roll_dice("10+4", 19, 20, track=track)
    ilsa.reroll_dice(roll, {0: 5}, talent="Bold")
    assert track.progress == 2
    adjust_roll(roll, Adjustment.BUY_OFF)
    assert track.progress == 3
    rolls.veto_roll(GM_ID, roll)
    assert track.progress == 0


@pytest.mark.parametrize(
    "player_fixture, expression, expected_progress, expected_momentum",
    [("ilsa", "daring security", 6, 0), ("sefa", "duty battle", 4, 2)],
)
def test_bought_progress_costs_ruleset_price(
    request, player_fixture, expression, expected_progress, expected_momentum
):
    player = request.getfixturevalue(player_fixture)
    track = create_track(player.mission, 12, difficulty=0)
    roll = player.roll_dice(expression, 1, 1, track=track)
    player.spend_momentum(roll, PROGRESS_OPTION, 2)
    assert (track.progress, player.mission.momentum) == (expected_progress, expected_momentum)


def test_veto_keeps_track_complete_if_other_rolls_fill_it(mission, ilsa):
    track = create_track(mission, 4, difficulty=0)
    first_roll = ilsa.roll_dice("10+2", 5, 5, track=track)
    ilsa.roll_dice("10+4", 5, 5, track=track)
    rolls.veto_roll(GM_ID, first_roll)
    assert track.is_complete


def test_pass_after_correction_and_veto_marks_full_progress(ilsa, track):
    roll = ilsa.roll_dice("10+4", 5, 5, track=track)
    tracks.mark_track(track, -3)
    rolls.veto_roll(GM_ID, roll)
    ilsa.roll_dice("10+4", 5, 5, track=track)
    assert track.progress == 3


def test_mark_is_clamped_and_counts_breakthroughs(track):
    assert (tracks.mark_track(track, 99), track.total) == (2, 12)
    with expect_rule_error("moves nothing"):
        tracks.mark_track(track, 1)
    assert (tracks.mark_track(track, -99), track.total) == (0, 0)


def test_track_addition_rejects_duplicate_name_and_excess_count(mission, track):
    with expect_rule_error("already a track"):
        create_track(mission, 3, name=track.name.upper())
    for number in range(limits.MAX_TRACKS - 1):
        create_track(mission, 3, name=f"Track {number}")
    with expect_rule_error("/track remove"):
        create_track(mission, 3, name="Excess")
