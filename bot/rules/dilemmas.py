"""Dilemmas: suggesting, offering, approving and answering them."""
from typing import Mapping

from bot.models import (
    Belief,
    BeliefEventType,
    Choice,
    Dilemma,
    Participant,
    RequestStatus,
    Roll,
    Scene,
    StatConstraint,
    TaskCall,
    TestScope,
    UserText,
)
from bot.models.dilemmas import UNANSWERED_DILEMMAS
from bot.models.missions import AppliedConstraint
from bot.models.rolls import find_awaiting_die_spend, find_latest_roll, list_active_declarations
from bot.models.user_text import EMPTY_TEXT
from bot.rules import beliefs, permissions, pools, requests, rolls, stat_constraints, traits
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.rulesets.schema import Outcome
from bot.rules.text import format_list
from bot.rules.traits import Trait

UNNAMED_COMPLICATION = UserText("Unnamed complication")

_HISTORY_EVENT_TYPES = {
    Choice.COMPLY: BeliefEventType.COMPLIED,
    Choice.CHALLENGE: BeliefEventType.CHALLENGED,
    Choice.REFUSE: BeliefEventType.REFUSED,
}


def get_offer_error(participant: Participant, belief: Belief) -> str | None:
    """Return the reason why `belief` is currently invalid for a dilemma, or None."""
    if belief.is_crossed_out:
        return f"“{belief.text}” is crossed out, so it brings no dilemma. Choose another."
    if any(dilemma.participant is participant for dilemma in UNANSWERED_DILEMMAS.get_value(belief)):
        return (
            f"{participant.character.name} already has an open dilemma on “{belief.text}”. "
            "Settle that first: /mission status leads back to it."
        )
    return None


def get_available_outcomes(dilemma: Dilemma) -> Mapping[Choice, Outcome]:
    is_recovered = dilemma.stat in dilemma.participant.recovered_stats
    kind = get_ruleset(dilemma.mission).get_belief_kind(dilemma.belief_kind)
    return {
        choice: outcome
        for choice, outcome in kind.outcomes.items()
        if not (outcome.crosses_out_belief and is_recovered)
    }


def get_final_choice(dilemma: Dilemma) -> Choice | None:
    """Return the answer that was applied. A choice that awaits approval is not final."""
    is_answered = dilemma.status in (RequestStatus.RESOLVED, RequestStatus.AWAITING_COMPLICATION)
    return dilemma.choice if is_answered else None


def get_final_outcome(dilemma: Dilemma) -> Outcome | None:
    choice = get_final_choice(dilemma)
    kind = get_ruleset(dilemma.mission).get_belief_kind(dilemma.belief_kind)
    return kind.outcomes[choice] if choice else None


def get_effective_test_scope(dilemma: Dilemma) -> TestScope:
    """Return `test_scope`, or NEXT if its roll was vetoed by anything but this answer."""
    if dilemma.test_scope is not TestScope.LAST:
        return dilemma.test_scope
    roll, is_refused = dilemma.roll, get_final_choice(dilemma) is Choice.REFUSE
    return TestScope.LAST if roll and (is_refused or not roll.is_vetoed) else TestScope.NEXT


def find_bindable_roll(participant: Participant, scene: Scene, stat: str | None) -> Roll | None:
    """Return the roll that a dilemma on `stat` with TestScope.LAST would apply to."""
    roll = find_latest_roll(participant, scene) if stat else None
    return roll if roll and roll.stat == stat and not rolls.list_active_spends(roll) else None


def suggest_dilemma(
    participant: Participant,
    scene: Scene,
    belief: Belief,
    situation: UserText = EMPTY_TEXT,
    test_scope: TestScope = TestScope.NEXT,
    choice: Choice | None = None,
) -> Dilemma:
    permissions.require_active_participant(participant)
    if error := get_offer_error(participant, belief):
        raise RuleError(error)
    kind = get_ruleset(participant.mission).get_belief_kind(belief.kind)
    if kind.requires_situation and not situation:
        raise RuleError(
            f"A dilemma on this {belief.kind} needs its situation. "
            "Describe what makes the orders hard to follow."
        )
    dilemma = Dilemma(
        mission=participant.mission,
        participant=participant,
        scene=scene,
        belief=belief,
        belief_kind=belief.kind,
        stat=belief.stat,
        belief_text=belief.text,
        situation=situation,
        test_scope=test_scope if belief.stat else TestScope.NONE,
        status=RequestStatus.AWAITING_APPROVAL,
        choice=choice,
    )
    if dilemma.test_scope is TestScope.LAST:
        dilemma.roll = find_latest_roll(participant, scene)
    _validate_dilemma(dilemma)
    return dilemma


def offer_dilemma(
    user_id: int,
    participant: Participant,
    scene: Scene,
    belief: Belief,
    situation: UserText = EMPTY_TEXT,
    complication: UserText = EMPTY_TEXT,
    test_scope: TestScope = TestScope.NEXT,
    choice: Choice | None = None,
    task_call: TaskCall | None = None,
) -> Dilemma:
    """Create a dilemma as the GM, which approves it immediately."""
    permissions.require_gm(participant.mission, user_id, "offer Determination")
    dilemma = suggest_dilemma(participant, scene, belief, situation, test_scope, choice)
    if task_call:
        # A call that was open to the whole crew becomes this participant's.
        dilemma.task_call, task_call.participant = task_call, participant
    dilemma.complication, dilemma.is_answer_recorded_by_gm = complication, choice is not None
    approve_dilemma(user_id, dilemma)
    return dilemma


def approve_dilemma(user_id: int, dilemma: Dilemma) -> None:
    requests.authorize_approval(user_id, dilemma)
    _validate_dilemma(dilemma)
    dilemma.user_id = user_id
    dilemma.status, dilemma.participant.has_acted = RequestStatus.AWAITING_ANSWER, True
    if dilemma.choice:
        _apply_choice(dilemma, dilemma.choice)


def answer_dilemma(user_id: int, dilemma: Dilemma, choice: Choice) -> None:
    permissions.require_owner(dilemma.character, user_id, "answer this")
    requests.require_status(dilemma, RequestStatus.AWAITING_ANSWER)
    _apply_choice(dilemma, choice)


def authorize_complication(user_id: int, dilemma: Dilemma) -> None:
    permissions.require_gm(dilemma.mission, user_id, "name the complication")
    requests.require_status(dilemma, RequestStatus.AWAITING_COMPLICATION)


def name_complication(user_id: int, dilemma: Dilemma, complication: UserText) -> None:
    authorize_complication(user_id, dilemma)
    if traits.remove_trait(Trait(dilemma.participant, UNNAMED_COMPLICATION)):
        traits.append_trait(Trait(dilemma.participant, complication))
    else:
        _rename_removed_complication(dilemma.participant, complication)
    dilemma.complication, dilemma.status = complication, RequestStatus.RESOLVED


def _rename_removed_complication(participant: Participant, complication: UserText) -> None:
    """Update the declaration that removed the unnamed complication, for a veto of either."""
    for declaration in reversed(list_active_declarations(participant)):
        if declaration.removed_trait == UNNAMED_COMPLICATION:
            declaration.removed_trait = complication
            return


def _validate_dilemma(dilemma: Dilemma) -> None:
    if dilemma.choice:
        _get_outcome(dilemma, dilemma.choice)
    participant, scene, stat = dilemma.participant, dilemma.scene, dilemma.stat
    if dilemma.test_scope is TestScope.NEXT and find_awaiting_die_spend(participant, scene, stat):
        raise RuleError(
            f"{dilemma.character.name} has already spent Determination on the next {stat} roll. "
            "Veto that spend first, or set test to None."
        )
    if dilemma.test_scope is TestScope.LAST and (
        dilemma.roll is None or dilemma.roll is not find_bindable_roll(participant, scene, stat)
    ):
        raise RuleError(
            f"For Last, {dilemma.character.name}'s latest roll of this scene must have "
            f"used {dilemma.stat}, with no Determination on it. "
            "Make this about the Next test, or None."
        )


def _get_outcome(dilemma: Dilemma, choice: Choice) -> Outcome:
    outcomes = get_available_outcomes(dilemma)
    if choice not in outcomes:
        reason = (
            f"{dilemma.stat} was just recovered"
            if dilemma.stat
            else f"On this {dilemma.belief_kind}"
        )
        alternatives = format_list(alternative.value for alternative in outcomes)
        raise RuleError(f"{reason}: {choice.value} is not offered. Choose {alternatives}.")
    return outcomes[choice]


def _apply_choice(dilemma: Dilemma, choice: Choice) -> None:
    participant, belief = dilemma.participant, dilemma.belief
    assert belief, "an unanswered dilemma must have a belief"
    outcome = _get_outcome(dilemma, choice)
    dilemma.choice, dilemma.balance_before = choice, pools.get_balance(participant)
    if outcome.grants_point:
        pools.gain_point(participant.mission, participant)
    dilemma.balance_after = pools.get_balance(participant)
    status, event_type = RequestStatus.RESOLVED, _HISTORY_EVENT_TYPES[choice]
    if outcome.adds_complication:
        traits.append_trait(Trait(participant, dilemma.complication or UNNAMED_COMPLICATION))
        if not dilemma.complication:
            status = RequestStatus.AWAITING_COMPLICATION
    requests.close_request(dilemma, status)
    if outcome.crosses_out_belief:
        beliefs.cross_out_belief(belief, participant.mission)
        event_type = BeliefEventType.CROSSED_OUT
    if belief.stat and outcome.constraint and dilemma.test_scope is not TestScope.NONE:
        participant.answer_count += 1
        dilemma.answer_number = participant.answer_count
        entry = AppliedConstraint(
            participant.answer_count, belief.stat, outcome.constraint, dilemma.scene.number
        )
        _constrain_test(dilemma, entry)
    dilemma.history_entry = beliefs.add_history_entry(
        participant.character, participant.mission, event_type, belief, dilemma.situation
    )


def _constrain_test(dilemma: Dilemma, entry: AppliedConstraint) -> None:
    if dilemma.roll and dilemma.roll.is_vetoed:
        dilemma.roll = None
    if roll := dilemma.roll:
        if entry.constraint is not StatConstraint.FORBIDDEN:
            stat_constraints.add_constraints(roll, [entry])
            return
        rolls.revert_roll(roll)
    # The test has not been rolled, and the answer replaces any requirement to use this stat.
    stat_constraints.clear_requirement(dilemma.participant, entry.stat)
    stat_constraints.add_constraints(dilemma.task_call or dilemma.participant, [entry])
