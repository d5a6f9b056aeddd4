"""Updating a character to match a sheet. The rules authorize each change to a belief."""
from itertools import zip_longest
from typing import Iterator

from bot.models import ApprovalRequest, Belief, Character
from bot.models.approvals import SheetProposal
from bot.models.sheet_changes import BeliefChange, RatingChange
from bot.rules import beliefs, sheet_proposals
from bot.rules.rulesets import get_ruleset
from bot.rules.text import normalize_text
from bot.sheets.sheet import Sheet, SheetBelief


def apply_sheet(
    user_id: int, character: Character, sheet: Sheet, belief_limit: int
) -> ApprovalRequest | None:
    """Update `character` from a validated `sheet`. The caller stores `sheet.history`.

    The changes that need a GM's approval are returned in a request instead.
    """
    character.name, character.normalized_name = sheet.name, normalize_text(sheet.name)
    character.focuses, character.talents = sheet.focuses, sheet.talents
    character.traits = sheet.traits
    beliefs.require_belief_capacity(character, len(sheet.beliefs))
    ruleset, rating_changes = get_ruleset(character), []
    for stat in ruleset.stat_names:
        old_rating, new_rating = character.ratings.get(stat), sheet.ratings.get(stat)
        if old_rating != new_rating and stat in ruleset.belief_stats:
            rating_changes.append(RatingChange(stat=stat, before=old_rating, after=new_rating))
        elif old_rating != new_rating:
            beliefs.set_rating(user_id, character, stat, new_rating)
    proposal = SheetProposal(
        belief_changes=tuple(_iterate_belief_changes(character, sheet)),
        rating_changes=tuple(rating_changes),
    )
    request = sheet_proposals.submit_proposal(user_id, character, proposal, belief_limit)
    _remove_duplicate_history(character, sheet)
    return request


def _iterate_belief_changes(character: Character, sheet: Sheet) -> Iterator[BeliefChange]:
    for belief, sheet_belief in _pair_beliefs(character, sheet):
        if sheet_belief is None:
            yield sheet_proposals.create_belief_change(character, belief, "")
            continue
        text, is_crossed_out = sheet_belief.text, sheet_belief.is_crossed_out
        if not belief or belief.text != text or (is_crossed_out and not belief.is_crossed_out):
            yield sheet_proposals.create_belief_change(
                character, belief, text, sheet_belief.stat, should_cross_out=is_crossed_out
            )


def _pair_beliefs(
    character: Character, sheet: Sheet
) -> list[tuple[Belief | None, SheetBelief | None]]:
    """Pair old and new beliefs by stat, or else by text and then by order."""
    old_beliefs = {_get_belief_key(belief): belief for belief in character.beliefs}
    new_beliefs = {_get_belief_key(belief): belief for belief in sheet.beliefs}
    if get_ruleset(character).has_stat_beliefs:
        return [(old_beliefs.get(key), new_beliefs.get(key)) for key in old_beliefs | new_beliefs]
    matched_pairs = [
        (belief, new_beliefs[key]) for key, belief in old_beliefs.items() if key in new_beliefs
    ]
    removed_beliefs = [belief for key, belief in old_beliefs.items() if key not in new_beliefs]
    added_beliefs = [belief for key, belief in new_beliefs.items() if key not in old_beliefs]
    return [*matched_pairs, *zip_longest(removed_beliefs, added_beliefs)]


def _get_belief_key(belief: Belief | SheetBelief) -> str:
    return belief.stat or normalize_text(belief.text)


def _remove_duplicate_history(character: Character, sheet: Sheet) -> None:
    """Remove the new history entries for rewrites that `sheet.history` already records."""
    recorded_rewrites = {(entry.text, entry.new_text) for entry in sheet.history if entry.new_text}
    for entry in list(character.new_history_entries):
        if (entry.text, entry.new_text) in recorded_rewrites:
            character.new_history_entries.remove(entry)
