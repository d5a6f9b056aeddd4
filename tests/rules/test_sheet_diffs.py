"""Comparing a sheet with an earlier snapshot."""
import pytest

from bot.models.sheet_changes import RatingChange
from bot.rules import beliefs
from bot.rules.sheet_diffs import compute_diff, create_snapshot, has_belief_changes
from tools.sample_data import DUTY_STATEMENT, PROMISE_VALUE


def test_diff_of_unchanged_or_missing_snapshot_is_empty(ilsa):
    for snapshot in (create_snapshot(ilsa.character), None):
        assert compute_diff(snapshot, ilsa.character).is_empty


@pytest.mark.parametrize(
    "stat, before, after, is_belief_change",
    [("Battle", 6, 19, False), ("Discipline", None, 0, False), ("Power", 4, None, True)],
)
def test_diff_lists_rating_change(sefa, stat, before, after, is_belief_change):
    snapshot = create_snapshot(sefa.character)
    beliefs.set_rating(sefa.user_id, sefa.character, stat, after)
    diff = compute_diff(snapshot, sefa.character)
    assert diff.rating_changes == (RatingChange(stat=stat, before=before, after=after),)
    assert has_belief_changes(diff, sefa.character) is is_belief_change


def test_diff_lists_details_attributed_to_owner(ilsa):
    snapshot = create_snapshot(ilsa.character)
    ilsa.character.talents, ilsa.character.focuses = (), ("Steady Hands",)
    diff = compute_diff(snapshot, ilsa.character)
    assert [
        (item.label, item.text, item.text.author_id)
        for item in diff.removed_details + diff.added_details
    ] == [("Talent", "Steady Hands", ilsa.user_id), ("Focus", "Steady Hands", ilsa.user_id)]


def test_diff_lists_rewrite_of_crossed_out_belief_once(ilsa):
    belief = ilsa.get_belief(PROMISE_VALUE)
    beliefs.cross_out_belief(belief, None)
    snapshot = create_snapshot(ilsa.character)
    beliefs.rewrite_belief(ilsa.user_id, ilsa.character, belief, "New")
    diff = compute_diff(snapshot, ilsa.character)
    assert (diff.removed_beliefs, diff.added_beliefs) == ((PROMISE_VALUE,), ("New",))
    assert diff.added_details == ()


def test_diff_lists_crossed_out_and_restored_beliefs(sefa):
    snapshot = create_snapshot(sefa.character)
    beliefs.cross_out_belief(sefa.get_belief("Duty"), None)
    assert compute_diff(snapshot, sefa.character).crossed_out_beliefs == (DUTY_STATEMENT,)
    snapshot = create_snapshot(sefa.character)
    beliefs.clear_crossed_out(sefa.get_belief("Duty"))
    assert compute_diff(snapshot, sefa.character).restored_beliefs == (DUTY_STATEMENT,)
