"""Comparing the states of a sheet at two times."""
from typing import Iterable, Mapping

from bot.models import Belief, Character
from bot.models.sheet_changes import RatingChange, SheetDiff, SheetItem, SheetSnapshot
from bot.rules.rulesets import get_ruleset


def create_snapshot(character: Character) -> SheetSnapshot:
    texts_by_label = {
        "Name": (character.name,),
        "Focus": character.focuses,
        "Talent": character.talents,
        "Trait": character.traits,
    }
    return SheetSnapshot(
        ratings=dict(character.ratings),
        beliefs=tuple(map(_create_belief_item, character.beliefs)),
        crossed_out_beliefs=tuple(
            _create_belief_item(belief) for belief in character.beliefs if belief.is_crossed_out
        ),
        details=tuple(
            SheetItem(label=label, text=character.attribute_to_owner(text))
            for label, texts in texts_by_label.items()
            for text in texts
        ),
    )


def compute_diff(old_sheet: SheetSnapshot | None, character: Character) -> SheetDiff:
    """Return the changes since `old_sheet`, or no changes if it is None."""
    if old_sheet is None:
        return SheetDiff()
    new_sheet = create_snapshot(character)
    removed_beliefs = _subtract_items(old_sheet.beliefs, new_sheet.beliefs)
    added_beliefs = _subtract_items(new_sheet.beliefs, old_sheet.beliefs)
    crossed_out_beliefs = _subtract_items(
        new_sheet.crossed_out_beliefs, old_sheet.crossed_out_beliefs
    )
    restored_beliefs = _subtract_items(
        old_sheet.crossed_out_beliefs, new_sheet.crossed_out_beliefs + removed_beliefs
    )
    return SheetDiff(
        rating_changes=list_rating_changes(old_sheet.ratings, character),
        removed_beliefs=tuple(item.text for item in removed_beliefs),
        added_beliefs=tuple(item.text for item in added_beliefs),
        removed_details=_subtract_items(old_sheet.details, new_sheet.details),
        added_details=_subtract_items(new_sheet.details, old_sheet.details),
        crossed_out_beliefs=tuple(item.text for item in crossed_out_beliefs),
        restored_beliefs=tuple(item.text for item in restored_beliefs),
    )


def list_rating_changes(
    old_ratings: Mapping[str, int], character: Character
) -> tuple[RatingChange, ...]:
    return tuple(
        RatingChange(stat=stat, before=old_ratings.get(stat), after=character.ratings.get(stat))
        for stat in get_ruleset(character).stat_names
        if old_ratings.get(stat) != character.ratings.get(stat)
    )


def has_belief_changes(diff: SheetDiff, character: Character) -> bool:
    """Return whether `diff` changes a belief's text, or the rating of a stat that can have one."""
    belief_stats = get_ruleset(character).belief_stats
    has_rating_change = any(change.stat in belief_stats for change in diff.rating_changes)
    return has_rating_change or bool(diff.removed_beliefs or diff.added_beliefs)


def _create_belief_item(belief: Belief) -> SheetItem:
    return SheetItem(label=belief.name, text=belief.text)


def _subtract_items(
    items: Iterable[SheetItem], other_items: Iterable[SheetItem]
) -> tuple[SheetItem, ...]:
    other_keys = {(item.label, item.text) for item in other_items}
    return tuple(item for item in items if (item.label, item.text) not in other_keys)
