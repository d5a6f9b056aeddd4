"""Applying a set of belief changes, immediately or after a GM's approval."""
from itertools import chain
from typing import Callable

from bot.models import ApprovalRequest, Belief, Character, Mission
from bot.models.approvals import SheetProposal
from bot.models.missions import list_participations
from bot.models.sheet_changes import BeliefChange, RatingChange
from bot.models.user_text import EMPTY_TEXT
from bot.rules import belief_limits, beliefs, permissions, requests
from bot.rules.beliefs import EditKind
from bot.rules.errors import RuleError
from bot.rules.text import contains_text

Change = BeliefChange | RatingChange


def create_belief_change(
    character: Character,
    belief: Belief | None,
    new_text: str,
    stat: str | None = None,
    *,
    should_cross_out: bool = False,
) -> BeliefChange:
    """Describe setting the text of `belief`, or adding a belief on `stat` if that is None."""
    return BeliefChange(
        stat=belief.stat if belief else stat,
        old_text=belief.text if belief else EMPTY_TEXT,
        new_text=character.attribute_belief_text(new_text),
        was_crossed_out=belief is not None and belief.is_crossed_out,
        should_cross_out=should_cross_out,
    )


def submit_proposal(
    user_id: int, character: Character, proposal: SheetProposal, belief_limit: int
) -> ApprovalRequest | None:
    """Apply `proposal`, and return a request for the owner's changes that need a GM's approval."""
    missions_by_change = {
        change: [
            mission
            for mission in _list_controlling_missions(character, proposal, change, belief_limit)
            if not permissions.is_gm(mission, user_id)
        ]
        for change in _list_changes(proposal)
    }
    missions = set(chain.from_iterable(missions_by_change.values()))
    if not missions or user_id != character.owner_id:
        apply_proposal(user_id, character, proposal, belief_limit)
        return None
    if len(missions) > 1:
        raise RuleError("Those changes are for the GMs of different tables. Make one at a time.")
    _validate_proposal(character, proposal)
    requested_part = _filter_proposal(proposal, lambda change: bool(missions_by_change[change]))
    request = requests.create_approval_request(missions.pop(), character, requested_part)
    free_part = _filter_proposal(proposal, lambda change: not missions_by_change[change])
    apply_proposal(user_id, character, free_part, belief_limit)
    return request


def apply_proposal(
    user_id: int, character: Character, proposal: SheetProposal, belief_limit: int
) -> None:
    for rating_change in proposal.rating_changes:
        beliefs.set_rating(user_id, character, rating_change.stat, rating_change.after)
    for change in proposal.belief_changes:
        _apply_belief_change(user_id, character, change)
    if count_added_beliefs(proposal) > 0:
        for participant in list_participations(character):
            if permissions.is_gm(participant.mission, user_id):
                belief_limits.approve_extra_beliefs(participant.mission, character, belief_limit)


def is_outdated(mission: Mission, character: Character, proposal: SheetProposal) -> bool:
    """Return whether a subject of `proposal` has changed, or `mission` no longer controls it."""
    is_active = any(
        participant.mission is mission for participant in list_participations(character)
    )
    if not is_active and any(
        beliefs.find_locking_mission(_find_subject(character, change)) is not mission
        for change in _list_changes(proposal)
    ):
        return True
    return any(
        character.ratings.get(change.stat) != change.before for change in proposal.rating_changes
    ) or not all(_is_applicable(character, change) for change in proposal.belief_changes)


def _is_applicable(character: Character, change: BeliefChange) -> bool:
    if change.old_text:
        belief = _find_old_belief(character, change)
        return belief is not None and belief.is_crossed_out == change.was_crossed_out
    if change.stat:
        return character.find_belief(change.stat) is None
    return not contains_text((belief.text for belief in character.beliefs), change.new_text)


def _find_old_belief(character: Character, change: BeliefChange) -> Belief | None:
    for belief in character.beliefs:
        if (belief.stat, belief.text) == (change.stat, change.old_text):
            return belief
    return None


def count_added_beliefs(proposal: SheetProposal) -> int:
    return sum(bool(change.new_text) - bool(change.old_text) for change in proposal.belief_changes)


def _list_changes(proposal: SheetProposal) -> list[Change]:
    return [*proposal.rating_changes, *proposal.belief_changes]


def _filter_proposal(proposal: SheetProposal, predicate: Callable[[Change], bool]) -> SheetProposal:
    return SheetProposal(
        belief_changes=tuple(filter(predicate, proposal.belief_changes)),
        rating_changes=tuple(filter(predicate, proposal.rating_changes)),
    )


def _find_subject(character: Character, change: Change) -> Belief | None:
    if isinstance(change, RatingChange):
        return character.find_belief(change.stat)
    return _find_old_belief(character, change)


def _get_edit_kind(change: Change) -> EditKind:
    if isinstance(change, RatingChange):
        return EditKind.ADD_MISSING if change.before is None else EditKind.OTHER
    if change.should_cross_out or not change.new_text:
        return EditKind.OTHER
    return EditKind.REWRITE if change.old_text else EditKind.ADD_MISSING


def _list_controlling_missions(
    character: Character, proposal: SheetProposal, change: Change, belief_limit: int
) -> list[Mission]:
    """Return the missions whose GM must authorize `change`, which is part of `proposal`."""
    belief, added_count = _find_subject(character, change), count_added_beliefs(proposal)
    missions = [beliefs.find_controlling_mission(character, belief, _get_edit_kind(change))]
    if isinstance(change, BeliefChange) and not change.old_text and added_count > 0:
        missions += [
            participant.mission
            for participant in list_participations(character)
            if belief_limits.is_over_limit(
                participant.mission, character, belief_limit, added_count
            )
        ]
    return list(filter(None, missions))


def _validate_proposal(character: Character, proposal: SheetProposal) -> None:
    belief_count = len(character.beliefs) + count_added_beliefs(proposal)
    beliefs.require_belief_capacity(character, belief_count)
    for change in proposal.belief_changes:
        belief = _find_old_belief(character, change)
        if belief and _is_rewrite(change):
            beliefs.validate_rewrite(character, belief, change.new_text)
        elif belief is None and not change.stat:
            beliefs.require_unique_text(character, change.new_text)


def _is_rewrite(change: BeliefChange) -> bool:
    is_only_crossing_out = change.should_cross_out and change.new_text == change.old_text
    return bool(change.new_text) and not is_only_crossing_out


def _apply_belief_change(user_id: int, character: Character, change: BeliefChange) -> None:
    belief = _find_old_belief(character, change)
    if belief is None:
        belief = beliefs.add_belief(user_id, character, change.new_text, change.stat)
    elif _is_rewrite(change):
        beliefs.rewrite_belief(user_id, character, belief, change.new_text)
    elif not change.new_text:
        beliefs.remove_belief(user_id, character, belief)
    if change.should_cross_out:
        beliefs.authorize_edit(user_id, character, belief, EditKind.OTHER)
        beliefs.cross_out_belief(belief, None)
