"""What a GM can do after a dilemma is answered: veto the answer, or abandon its test."""
from bot.models import Belief, Choice, Dilemma, RequestStatus
from bot.models.rolls import LATEST_ROLLS, list_active_declarations
from bot.rules import (
    beliefs,
    dilemmas,
    permissions,
    pools,
    requests,
    rolls,
    spends,
    stat_constraints,
    traits,
)
from bot.rules.errors import RuleError
from bot.rules.traits import Trait


def find_current_belief(dilemma: Dilemma) -> Belief | None:
    """Return the belief of a closed dilemma, unless its text has changed since."""
    for belief in spends.list_applicable_beliefs(dilemma.participant):
        is_same_kind = (belief.kind, belief.stat) == (dilemma.belief_kind, dilemma.stat)
        if is_same_kind and belief.text == dilemma.belief_text:
            return belief
    return None


def is_vetoable(dilemma: Dilemma) -> bool:
    """An answer from the first release has no history entry, which a veto must delete."""
    has_history_entry = bool(dilemma.history_entry_id or dilemma.history_entry)
    return has_history_entry and dilemma.scene.is_open


def has_active_constraint(dilemma: Dilemma) -> bool:
    """Return whether the answer constrains a test that has not been rolled."""
    entries = dilemma.participant.stat_constraints
    return any(entry.answer_number == dilemma.answer_number for entry in entries)


def abandon_test(user_id: int, dilemma: Dilemma) -> str:
    """Remove the answer's constraint, and return its stat."""
    permissions.require_gm(dilemma.mission, user_id, "say that the action was abandoned")
    permissions.require_running_mission(dilemma.mission)
    if not (dilemma.stat and has_active_constraint(dilemma)):
        raise RuleError("That test is already over, so the answer no longer limits any roll.")
    stat_constraints.remove_constraint(dilemma.participant, dilemma.answer_number)
    return dilemma.stat


def veto_answer(user_id: int, dilemma: Dilemma) -> None:
    """Revert the answer's point and price. The caller deletes `dilemma.history_entry`."""
    permissions.require_gm(dilemma.mission, user_id, "veto")
    requests.require_status(dilemma, RequestStatus.RESOLVED, RequestStatus.AWAITING_COMPLICATION)
    outcome, participant = dilemmas.get_final_outcome(dilemma), dilemma.participant
    if not (outcome and is_vetoable(dilemma)):
        raise RuleError("That scene has ended, and what happened in it stands.")
    if outcome.crosses_out_belief:
        _restore_belief(dilemma)
    if outcome.adds_complication:
        trait = Trait(participant, dilemma.complication or dilemmas.UNNAMED_COMPLICATION)
        if not traits.remove_trait(trait):
            spends.revert_added_trait(trait, list_active_declarations(participant)[::-1])
    with pools.record_carry_changes(dilemma.mission, dilemma):
        if dilemma.answer_number:
            _revert_constraint(dilemma)
        pools.revert_balance(
            dilemma.mission, participant, dilemma.balance_before - dilemma.balance_after
        )
    dilemma.status = RequestStatus.VETOED


def _restore_belief(dilemma: Dilemma) -> None:
    belief = find_current_belief(dilemma)
    if belief is None or beliefs.find_locking_mission(belief) is not dilemma.mission:
        raise RuleError(
            f"“{dilemma.belief_text}” has been changed since, so that answer stands. "
            "/determination can take the point back."
        )
    beliefs.clear_crossed_out(belief)
    requests.expire_recovery_requests(dilemma.participant, belief.name)


def _revert_constraint(dilemma: Dilemma) -> None:
    participant, roll = dilemma.participant, dilemma.roll
    stat_constraints.remove_constraint(participant, dilemma.answer_number)
    if dilemma.task_call:
        stat_constraints.remove_constraint(dilemma.task_call, dilemma.answer_number)
    # An older roll's constraints have no further effect.
    latest_rolls = LATEST_ROLLS.get_value(participant)
    for latest_roll in latest_rolls:
        stat_constraints.remove_constraint(latest_roll, dilemma.answer_number)
    if roll and roll in latest_rolls and dilemma.choice is Choice.REFUSE:
        rolls.reinstate_roll(roll)
