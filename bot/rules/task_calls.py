"""Calling for a roll, and rolling or withdrawing the call."""
from dataclasses import replace
from random import Random

from bot.models import Belief, Mission, Participant, RequestStatus, Roll, StatConstraint, TaskCall
from bot.models.task_calls import list_pending_task_calls
from bot.rules import limits, permissions, requests, rolls, spends, stat_constraints, stats
from bot.rules.errors import RuleError
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import get_ruleset
from bot.rules.stats import Target


def create_call(
    user_id: int, mission: Mission, participant: Participant | None, expression: str
) -> TaskCall:
    ruleset = get_ruleset(mission)
    if len(list_pending_task_calls(mission)) >= limits.MAX_PENDING_TASK_CALLS:
        raise RuleError(
            f"{limits.MAX_PENDING_TASK_CALLS} called rolls are waiting, which is the limit. "
            "Withdraw one: /pending lists them."
        )
    if participant and participant.character.is_npc:
        raise RuleError(f"{participant.character.name} is an NPC. Roll for them with /roll.")
    first_operand, second_operand = stats.parse_operand_names(ruleset, expression)
    if ruleset.has_stat_beliefs and first_operand not in (None, *ruleset.belief_stats):
        first_group, second_group = ruleset.stat_groups
        raise RuleError(f"Name a {first_group.singular}, or give only the {second_group.singular}.")
    call = TaskCall(
        mission=mission,
        participant=participant,
        user_id=user_id,
        first_operand=first_operand,
        second_operand=second_operand,
        status=RequestStatus.AWAITING_ANSWER,
    )
    if participant:
        # Raises RuleError if the sheet lacks a rating.
        get_target(call, participant, first_operand or _list_rated_stats(participant)[0])
    return call


def authorize_roll(user_id: int, call: TaskCall, participant: Participant) -> None:
    requests.require_status(call, RequestStatus.AWAITING_ANSWER)
    permissions.require_control(participant, user_id, "roll for them")
    if call.participant not in (None, participant) or participant.character.is_npc:
        raise RuleError(f"That roll is not {participant.character.name}'s to make.")
    if requests.list_task_dilemmas(call):
        raise RuleError(
            "An offer on this roll is open. Answer it first: /pending leads back to it."
        )


def list_eligible_participants(user_id: int, call: TaskCall) -> list[Participant]:
    """Return the user's own candidates or, for a GM who has none, the whole crew."""
    requests.require_status(call, RequestStatus.AWAITING_ANSWER)
    if call.participant:
        return [call.participant]
    permissions.require_player_or_gm(call.mission, user_id, "take that roll")
    crew = require_crew(call.mission)
    return [member for member in crew if member.character.owner_id == user_id] or crew


def require_crew(mission: Mission) -> list[Participant]:
    if not mission.crew:
        raise RuleError("Nobody has joined yet. Players take a seat with the board's Join button.")
    return mission.crew


def list_first_operands(call: TaskCall, participant: Participant) -> list[str]:
    """Return the called operand or, if it is open or unusable, the stats to choose from."""
    if not get_ruleset(call.mission).has_stat_beliefs:
        return [str(call.first_operand)]
    usable_stats = [
        stat for stat in _list_rated_stats(participant) if _is_usable(call, participant, stat)
    ]
    return [call.first_operand] if call.first_operand in usable_stats else usable_stats


def list_supporting_beliefs(call: TaskCall, participant: Participant) -> list[Belief]:
    """Return the beliefs that can set a die in the called roll."""
    operands = list_first_operands(call, participant)
    return [
        belief
        for belief in spends.list_die_setting_beliefs(participant)
        if belief.stat in (None, *operands)
    ]


def get_target(
    call: TaskCall, participant: Participant, first_operand: str, has_focus: bool = False
) -> Target:
    expression = f"{first_operand} + {call.second_operand}"
    return stats.parse_target(
        get_ruleset(call.mission), expression, participant.character, has_focus
    )


def roll_call(
    call: TaskCall,
    roll: Roll,
    target: Target,
    options: RollOptions,
    random: Random,
    belief: Belief | None = None,
) -> None:
    """Complete `roll`, whose user, participant and scene are set, and resolve `call`."""
    participant = roll.participant
    assert participant, "a called roll must have a participant"
    authorize_roll(roll.user_id, call, participant)
    if target.stat not in (None, *list_first_operands(call, participant)):
        raise RuleError(f"This roll cannot use {target.stat} now. Press Roll to choose again.")
    options = replace(
        options,
        difficulty=call.difficulty,
        complication_range=call.complication_threshold,
        track=call.track if call.track and not call.track.is_removed else None,
    )
    roll.task = call.description
    entries, call.stat_constraints = call.stat_constraints, ()
    call.participant, call.status = participant, RequestStatus.RESOLVED
    stat_constraints.add_constraints(participant, entries)
    rolls.roll_dice(roll, target, options, random, belief)
    for entry in entries:
        stat_constraints.remove_constraint(participant, entry.answer_number)


def require_uncalled_test(participant: Participant, target: Target, difficulty: int | None) -> None:
    """Reject a roll that repeats a called one, which would escape the answer that binds it."""
    for call in stat_constraints.list_constrained_calls(participant):
        if target.label.endswith(f"+ {call.second_operand}") and difficulty == call.difficulty:
            raise RuleError(
                "The GM has called for this roll, and an answer binds it. "
                "Press Roll on that card: /pending leads back to it."
            )


def withdraw_call(user_id: int, call: TaskCall) -> None:
    permissions.require_gm(call.mission, user_id, "withdraw a called roll")
    requests.require_status(call, RequestStatus.AWAITING_ANSWER)
    for dilemma in requests.list_task_dilemmas(call):
        requests.close_request(dilemma, RequestStatus.WITHDRAWN)
    call.status = RequestStatus.WITHDRAWN


def _list_rated_stats(participant: Participant) -> list[str]:
    """Return the belief stats on the sheet or, if it has none, all of them."""
    belief_stats, ratings = (
        get_ruleset(participant.mission).belief_stats,
        participant.character.ratings,
    )
    return [stat for stat in belief_stats if stat in ratings] or list(belief_stats)


def _is_usable(call: TaskCall, participant: Participant, stat: str) -> bool:
    constraint = stat_constraints.find_constraint(call, stat)
    if constraint in (StatConstraint.FORBIDDEN, StatConstraint.LAST_USE):
        return constraint is StatConstraint.LAST_USE
    # An open offer only delays the roll, so it does not open the choice of another stat.
    return stat_constraints.get_usage_error(participant.character, participant, stat) in (
        None,
        stat_constraints.get_open_offer_error(participant, stat),
    )
