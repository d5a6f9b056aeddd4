"""The descriptions of events about sheets and beliefs."""
from typing import Callable

from bot.events import characters
from bot.events.base import map_user_text
from bot.events.descriptions.base import (
    CLOSED_PHRASES,
    describe_value,
    format_optional,
    join_sentences,
)
from bot.models import UserText
from bot.models.approvals import SheetProposal
from bot.models.sheet_changes import BeliefChange, RatingChange, SheetDiff


def _format_rating_change(label: str, change: RatingChange) -> str:
    before, after = ("none" if value is None else value for value in (change.before, change.after))
    return f"{label} {before} → {after}."


@describe_value.register
def _describe_character_created(event: characters.CharacterCreated) -> str:
    return f"{event.character_name} is {'restored' if event.is_restored else 'created'}."


@describe_value.register
def _describe_character_deleted(event: characters.CharacterDeleted) -> str:
    return f"{event.character_name} is deleted."


@describe_value.register
def _describe_sheet_diff(diff: SheetDiff) -> str:
    return join_sentences(
        *(_format_rating_change(change.stat, change) for change in diff.rating_changes),
        *(f"Out: “{text}”." for text in diff.removed_beliefs),
        *(f"In: “{text}”." for text in diff.added_beliefs),
        *(f"{item.label} out: “{item.text}”." for item in diff.removed_details),
        *(f"{item.label} in: “{item.text}”." for item in diff.added_details),
        *(f"Crossed out: “{text}”." for text in diff.crossed_out_beliefs),
        *(f"No longer crossed out: “{text}”." for text in diff.restored_beliefs),
    )


@describe_value.register
def _describe_sheet_edited(event: characters.SheetEdited) -> str:
    return join_sentences(
        f"{event.character_name}'s sheet is edited.", _describe_sheet_diff(event.diff)
    )


@describe_value.register
def _describe_belief_change(change: BeliefChange) -> str:
    prefix = format_optional("{}: ", change.stat or "")
    suffix = ", crossed out" if change.should_cross_out else ""
    if not change.new_text:
        return f"{prefix}Remove “{change.old_text}”."
    if not change.old_text:
        return f"{prefix}Add “{change.new_text}”{suffix}."
    note = " (crossed out)" if change.was_crossed_out else ""
    return f"{prefix}“{change.old_text}”{note} → “{change.new_text}”{suffix}."


@describe_value.register
def _describe_sheet_proposal(proposal: SheetProposal) -> str:
    return join_sentences(
        *(_format_rating_change(change.stat, change) for change in proposal.rating_changes),
        *map(_describe_belief_change, proposal.belief_changes),
    )


@describe_value.register
def _describe_sheet_request_updated(event: characters.SheetRequestUpdated) -> str:
    name = event.character_name
    if event.status in CLOSED_PHRASES:
        return f"{name}'s request to change the sheet {CLOSED_PHRASES[event.status]}."
    return join_sentences(
        f"{name} asks to change the sheet."
        if event.status.is_pending
        else f"The GM approves a change to {name}'s sheet.",
        _describe_sheet_proposal(event.proposal),
        format_optional("Already changed: {}", _describe_sheet_diff(event.applied_diff)),
    )


@describe_value.register
def _describe_belief_added(event: characters.BeliefAdded) -> str:
    return f"{event.character_name} gains the {event.kind} “{event.text}”."


@describe_value.register
def _describe_belief_removed(event: characters.BeliefRemoved) -> str:
    return f"{event.character_name} loses the {event.kind} “{event.text}”."


@describe_value.register
def _describe_belief_rewritten(event: characters.BeliefRewritten) -> str:
    return f"{event.character_name}'s “{event.old_text}” is rewritten as “{event.new_text}”."


@describe_value.register
def _describe_drive_set(event: characters.DriveSet) -> str:
    return join_sentences(
        f"{event.character_name}'s {event.stat} is set.",
        _format_rating_change("Score", event.rating_change) if event.rating_change else "",
        format_optional("Statement: “{}”.", event.statement),
        format_optional("Was “{}”.", event.old_statement),
    )


@describe_value.register
def _describe_recovery_updated(event: characters.RecoveryUpdated) -> str:
    character_name, stat = event.character_name, event.stat
    if event.status in CLOSED_PHRASES:
        return f"{character_name}'s request to recover {stat} {CLOSED_PHRASES[event.status]}."
    verb = "asks to recover" if event.status.is_pending else "recovers"
    return join_sentences(f"{character_name} {verb} {stat}.", describe_recovery_plan(event))


def describe_recovery_plan(
    event: characters.RecoveryUpdated, format_text: Callable[[UserText], str] = str
) -> str:
    plan = map_user_text(event.plan, format_text)
    if plan is None:
        return ""
    return join_sentences(
        f"{event.stat} drops by 1, and {plan.raised_stat} rises by 1." if plan.raised_stat else "",
        f"New statement for {plan.statement_stat}: “{plan.statement}”." if plan.statement else "",
    )
