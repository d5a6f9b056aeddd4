"""Calling for a roll, and rolling, withdrawing or making an offer on the call."""
from bot.events.tasks import TaskCallUpdated
from bot.models import Belief, Participant, RequestStatus, Roll, TaskCall
from bot.models.user_text import EMPTY_TEXT
from bot.rules import dice, limits, permissions, requests, task_calls
from bot.rules.errors import RuleError
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import get_ruleset
from bot.service import dilemmas, resolvers, rolls, tracks
from bot.service.roll_events import record_new_roll
from bot.service.unit_of_work import UnitOfWork

_CALL_ACTION = "call for a roll"


def call_for_roll(
    uow: UnitOfWork,
    expression: str,
    difficulty: int | None = None,
    character_query: str | None = None,
    description: str | None = None,
    complication_range: int = 1,
    track_query: str | None = None,
) -> TaskCall:
    participant = resolvers.resolve_participant(uow, character_query) if character_query else None
    mission = participant.mission if participant else resolvers.get_running_mission(uow)
    permissions.require_gm(mission, uow.user_id, _CALL_ACTION)
    track = tracks.resolve_incomplete_track(uow, mission, track_query) if track_query else None
    call = task_calls.create_call(uow.user_id, mission, participant, expression)
    call.location, call.created_at, call.track = uow.actor.location, uow.now, track
    call.difficulty = track.difficulty if track and difficulty is None else difficulty
    call.description = uow.accept_optional_text(description, limits.TASK)
    call.complication_threshold = dice.get_complication_threshold(complication_range)
    return _record_call(uow, uow.add_model(call))


def get_roller(uow: UnitOfWork, call: TaskCall, character_id: int) -> Participant:
    participant = _get_participant(uow, call, character_id)
    task_calls.authorize_roll(uow.user_id, call, participant)
    if not task_calls.list_first_operands(call, participant):
        group = get_ruleset(call.mission).stat_groups[0]
        raise RuleError(f"{participant.character.name} has no {group.singular} to use just now.")
    return participant


def roll_call(
    uow: UnitOfWork,
    call: TaskCall,
    character_id: int,
    first_operand: str | None = None,
    options: RollOptions = RollOptions(),
    *,
    has_focus: bool = False,
    belief_query: str | None = None,
) -> Roll:
    participant = get_roller(uow, call, character_id)
    first_operand = first_operand or call.first_operand
    if first_operand is None:
        raise RuleError(f"Choose a {get_ruleset(call.mission).stat_groups[0].singular} first.")
    target = task_calls.get_target(call, participant, first_operand, has_focus)
    roll = rolls.create_roll(uow, rolls.create_participant_roller(participant))
    belief = rolls.resolve_supporting_belief(uow, roll, belief_query)
    task_calls.roll_call(call, roll, target, options, uow.random, belief)
    return record_new_roll(uow, roll, participant.character)


def withdraw_call(uow: UnitOfWork, task_call_id: int) -> TaskCall:
    call = uow.task_calls.get_by_id(task_call_id)
    task_calls.withdraw_call(uow.user_id, call)
    return _record_call(uow, call)


def get_offerable_call(uow: UnitOfWork, task_call_id: int) -> TaskCall:
    call = uow.task_calls.get_by_id(task_call_id)
    permissions.require_gm(call.mission, uow.user_id, "offer Determination")
    requests.require_status(call, RequestStatus.AWAITING_ANSWER)
    return call


def prepare_offer(
    uow: UnitOfWork, call: TaskCall, character_id: int
) -> tuple[Participant, list[Belief]]:
    """Return the target of an offer on `call`, and the beliefs that the called roll can involve."""
    participant = _get_participant(uow, call, character_id)
    operands = task_calls.list_first_operands(call, participant)
    beliefs = dilemmas.require_offerable_beliefs(participant)
    beliefs = [belief for belief in beliefs if belief.stat in (None, *operands)]
    if not beliefs:
        noun = get_ruleset(call.mission).belief_noun
        raise RuleError(f"{participant.character.name} has no {noun} that this roll can test.")
    return participant, beliefs


def create_call_event(call: TaskCall) -> TaskCallUpdated:
    return TaskCallUpdated(
        character_name=call.character.attributed_name if call.character else EMPTY_TEXT,
        stats_label=call.stats_label,
        difficulty=call.difficulty,
        description=call.description,
        status=call.status,
    )


def _get_participant(uow: UnitOfWork, call: TaskCall, character_id: int) -> Participant:
    if call.participant is None:
        return resolvers.get_participant(uow, call.mission_id, character_id)
    if call.participant.character_id != character_id:
        raise RuleError(f"That roll is {call.participant.character.name}'s.")
    return call.participant


def _record_call(uow: UnitOfWork, call: TaskCall) -> TaskCall:
    uow.record_event(create_call_event(call), call.mission, call.character)
    return call
