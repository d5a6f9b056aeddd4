"""Constraints on a character's next test, from an answered dilemma or a spend before the roll.

They have no effect in a ruleset whose beliefs do not belong to stats. If several answers constrain
one stat, the latest applies.
"""
from typing import Iterable

from bot.models import (
    Character,
    Effect,
    Participant,
    RequestStatus,
    Roll,
    Spend,
    StatConstraint,
    TaskCall,
)
from bot.models.dilemmas import UNANSWERED_DILEMMAS
from bot.models.missions import AppliedConstraint
from bot.models.rolls import list_spends_awaiting_roll, set_awaiting_roll
from bot.models.task_calls import list_pending_task_calls
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset

ConstraintHolder = Participant | Roll | TaskCall

NO_SPEND_CONSTRAINTS = (StatConstraint.NO_SPEND, StatConstraint.LAST_USE)


def find_constraint(target: ConstraintHolder, stat: str | None) -> StatConstraint | None:
    constraints = (
        entry.constraint for entry in target.stat_constraints[::-1] if entry.stat == stat
    )
    return next(constraints, None)


def add_constraints(target: ConstraintHolder, entries: Iterable[AppliedConstraint]) -> None:
    target.stat_constraints = tuple(sorted((*target.stat_constraints, *entries)))


def remove_constraint(target: ConstraintHolder, answer_number: int | None) -> None:
    target.stat_constraints = tuple(
        entry for entry in target.stat_constraints if entry.answer_number != answer_number
    )


def list_constrained_calls(participant: Participant) -> list[TaskCall]:
    """Return the participant's pending task calls that an answer constrains."""
    # The count saves most rolls a query.
    calls = list_pending_task_calls(participant.mission) if participant.answer_count else []
    return [call for call in calls if call.stat_constraints and call.participant is participant]


def find_required_stat(participant: Participant) -> str | None:
    """Return the stat that a spend before the roll has committed the next roll to."""
    for spend in _list_requiring_spends(participant):
        # A vetoed roll can restore an older answer that forbids the stat.
        if find_constraint(participant, spend.stat) is not StatConstraint.FORBIDDEN:
            return spend.stat
    return None


def clear_requirement(participant: Participant, stat: str) -> None:
    for spend in _list_requiring_spends(participant):
        if spend.stat == stat:
            set_awaiting_roll(participant, spend, False)


def clear_other_requirements(participant: Participant, stat: str) -> None:
    for spend in _list_requiring_spends(participant):
        if spend.stat != stat:
            set_awaiting_roll(participant, spend, False)


def get_usage_error(
    character: Character,
    participant: Participant | None,
    stat: str | None,
    *,
    should_ignore_requirement: bool = False,
) -> str | None:
    """Return the reason why `stat` cannot be tested now, or None if it can."""
    if stat is None:
        return None
    alternative = f"another {get_ruleset(character).stat_groups[0].singular}"
    constraint = find_constraint(participant, stat) if participant else None
    belief = character.find_belief(stat)
    if belief and belief.is_crossed_out and constraint is not StatConstraint.LAST_USE:
        return f"{stat} is crossed out. Use {alternative}, or recover it with /drive recover."
    if participant is None:
        return None
    if constraint is StatConstraint.FORBIDDEN:
        return f"{character.name} refused the dilemma on {stat}, so this must use {alternative}."
    required_stat = find_required_stat(participant)
    if not should_ignore_requirement and required_stat not in (None, stat):
        return (
            f"{character.name} spent Determination on {required_stat}. This roll must use it, "
            "unless you press Rolled elsewhere on that spend."
        )
    return get_open_offer_error(participant, stat)


def require_usable_stat(
    character: Character,
    participant: Participant | None,
    stat: str | None,
    *,
    is_assist: bool = False,
) -> None:
    if error := get_usage_error(character, participant, stat, should_ignore_requirement=is_assist):
        raise RuleError(error)


def get_open_offer_error(participant: Participant, stat: str | None) -> str | None:
    belief = participant.character.find_belief(stat)
    for dilemma in UNANSWERED_DILEMMAS.get_value(belief) if belief else ():
        is_offered = dilemma.status is RequestStatus.AWAITING_ANSWER
        # An offer on a called roll outlasts its scene.
        has_test = dilemma.scene.is_open or dilemma.task_call
        if dilemma.participant is participant and is_offered and has_test:
            return f"An offer on {stat} is open. Answer it first: /mission status leads back to it."
    return None


def get_spend_error(participant: Participant, stat: str | None, roll: Roll | None) -> str | None:
    """Return the reason why `roll`, or the next roll if None, accepts no Determination."""
    constraint = find_constraint(roll or participant, stat)
    if constraint in NO_SPEND_CONSTRAINTS:
        verb = "complied with" if constraint is StatConstraint.NO_SPEND else "challenged"
        return f"{participant.character.name} {verb} {stat}, so this test takes no Determination."
    if roll:
        return get_open_offer_error(participant, stat)
    if any(find_constraint(call, stat) for call in list_constrained_calls(participant)):
        return (
            f"{participant.character.name}'s answer on {stat} binds a called roll. Roll that first."
        )
    return get_usage_error(participant.character, participant, stat, should_ignore_requirement=True)


def consume_constraints(
    participant: Participant, stat: str | None, *, is_assist: bool = False
) -> tuple[AppliedConstraint, ...]:
    """Validate a roll or assist on `stat`, and return the constraints that it consumes."""
    require_usable_stat(participant.character, participant, stat, is_assist=is_assist)
    consumed_entries = tuple(
        entry
        for entry in participant.stat_constraints
        if (entry.stat == stat if entry.constraint in NO_SPEND_CONSTRAINTS else not is_assist)
    )
    remaining_entries = tuple(
        entry for entry in participant.stat_constraints if entry not in consumed_entries
    )
    participant.assign_changed(stat_constraints=remaining_entries, has_acted=True)
    return consumed_entries


def _list_requiring_spends(participant: Participant) -> list[Spend]:
    spends = list_spends_awaiting_roll(participant)
    return [spend for spend in spends if spend.effect is not Effect.SET_DIE]
