"""Inverting the sheet changes in an event, so that an undo describes what it did."""
from bot.events.base import Event
from bot.events.characters import DriveSet, SheetEdited, SheetRequestUpdated
from bot.events.missions import CharacterJoined
from bot.models import RequestStatus
from bot.models.approvals import SheetProposal
from bot.models.sheet_changes import BeliefChange, RatingChange, SheetDiff


def split_undone_event(event: Event) -> tuple[Event, SheetDiff | SheetProposal]:
    """Return `event` without its sheet changes, and the changes that undoing it applies."""
    if isinstance(event, SheetEdited):
        return event.copy(update={"diff": SheetDiff()}), _invert_diff(event.diff)
    if isinstance(event, SheetRequestUpdated):
        summary = SheetRequestUpdated(character_name=event.character_name, status=event.status)
        if event.status is RequestStatus.RESOLVED:
            return summary, _invert_proposal(event.proposal)
        return summary, _invert_diff(event.applied_diff)
    if isinstance(event, DriveSet):
        summary_event = DriveSet(character_name=event.character_name, stat=event.stat)
        return summary_event, _invert_proposal(_create_drive_proposal(event))
    if isinstance(event, CharacterJoined):
        # Undoing a join does not revert the edits that preceded it.
        return event.copy(update={"absence_diff": SheetDiff(), "takeover": None}), SheetDiff()
    return event, SheetDiff()


def _create_drive_proposal(event: DriveSet) -> SheetProposal:
    change = BeliefChange(stat=event.stat, old_text=event.old_statement, new_text=event.statement)
    return SheetProposal(
        rating_changes=(event.rating_change,) if event.rating_change else (),
        belief_changes=(change,) if event.statement or event.old_statement else (),
    )


def _invert_diff(diff: SheetDiff) -> SheetDiff:
    return SheetDiff(
        rating_changes=tuple(map(_invert_rating_change, diff.rating_changes)),
        removed_beliefs=diff.added_beliefs,
        added_beliefs=diff.removed_beliefs,
        crossed_out_beliefs=diff.restored_beliefs,
        restored_beliefs=diff.crossed_out_beliefs,
        removed_details=diff.added_details,
        added_details=diff.removed_details,
    )


def _invert_proposal(proposal: SheetProposal) -> SheetProposal:
    return SheetProposal(
        rating_changes=tuple(map(_invert_rating_change, proposal.rating_changes)),
        belief_changes=tuple(map(_invert_belief_change, proposal.belief_changes)),
    )


def _invert_rating_change(change: RatingChange) -> RatingChange:
    return RatingChange(stat=change.stat, before=change.after, after=change.before)


def _invert_belief_change(change: BeliefChange) -> BeliefChange:
    return BeliefChange(
        stat=change.stat,
        old_text=change.new_text,
        new_text=change.old_text,
        was_crossed_out=change.should_cross_out,
        should_cross_out=change.was_crossed_out,
    )
