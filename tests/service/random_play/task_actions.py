"""Generators of the undoable actions on called rolls, contests, tracks and secret rolls."""
from dataclasses import replace

from bot.models import ParticipantStatus, RequestStatus
from bot.rules.adjustments import Adjustment
from bot.rules.rolls import RollOptions
from bot.rules.rulesets.schema import MomentumEffect
from bot.service import dilemmas, momentum_spends, rolls, task_calls, tracks
from tests.service.random_play.action import create_action
from tests.service.random_play.mission_actions import pick_roll_options
from tests.support.service_user import create_row_loader


def generate_track_addition(picker):
    return create_action(
        picker.pick_gm_id(),
        tracks.add_track,
        picker.pick_text(),
        size=picker.pick_item([4, 12]),
        resistance=picker.pick_item([0, 1]),
        difficulty=picker.pick_optional(1),
        is_secret=picker.pick_item([False, False, True]),
    )


def generate_track_edit(picker):
    size = picker.pick_item([3, 20])
    return create_action(picker.pick_gm_id(), tracks.edit_track, _pick_track(picker), size, 2, None)


def generate_track_mark(picker):
    change = picker.pick_item([-2, 1, 3], [0])
    return create_action(picker.pick_gm_id(), tracks.mark_track, _pick_track(picker), change)


def generate_track_removal(picker):
    return create_action(picker.pick_gm_id(), tracks.remove_track, _pick_track(picker))


def generate_task_roll(picker):
    """Generate a roll that can be secret, and that is on a track if there is one."""
    options = replace(pick_roll_options(picker), is_secret=picker.pick_boolean())
    return _create_roll_action(picker, options, track_query=_pick_track_if_any(picker))


def generate_defence(picker):
    return _create_roll_action(picker, RollOptions())


def generate_attack(picker):
    defences = picker.list_open_scene_rows(
        "rolls", difficulty=None, is_opposed=False, is_vetoed=False, is_secret=False
    )
    defence = picker.pick_card_row("rolls", defences[-3:])
    options = RollOptions(picker.pick_optional(1), is_secret=picker.pick_item([False, False, True]))
    return _create_roll_action(
        picker, options, defender_query=f"roll:{defence.id}", track_query=_pick_track_if_any(picker)
    )


def generate_reveal(picker):
    secret_rolls = picker.list_mission_rows("rolls", is_secret=True, is_vetoed=False)
    roll = picker.pick_card_row("rolls", secret_rolls)
    return create_action(picker.pick_controller_id(roll), rolls.reveal_roll, roll.id)


def generate_adjustment(picker):
    roll, adjustment = picker.pick_recent_row("rolls"), picker.pick_item(Adjustment)
    trait = picker.pick_text() if adjustment is Adjustment.CONVERT_TO_TRAIT else ""
    return create_action(picker.pick_gm_id(), rolls.adjust_roll, roll.id, adjustment, trait)


def generate_momentum_spend(picker):
    earning_rolls = [row for row in picker.list_open_scene_rows("rolls") if row.momentum_earned]
    roll = picker.pick_card_row("rolls", earning_rolls[-2:])
    option_names = [
        option.name
        for option in picker.ruleset.momentum_options
        if option.effect in (MomentumEffect.CHANGE_TRAIT, MomentumEffect.ADD_PROGRESS)
    ]
    return create_action(
        picker.pick_controller_id(roll),
        momentum_spends.spend_momentum,
        roll.id,
        picker.pick_item([None, *option_names]),
        raw_amount=picker.pick_item(["1"], ["0", "many"]),
        raw_detail=picker.pick_text(),
    )


def generate_call(picker):
    expression, _ = picker.pick_stat_pair()
    return create_action(
        picker.pick_gm_id(),
        task_calls.call_for_roll,
        expression,
        difficulty=picker.pick_optional(picker.pick_item(range(3))),
        character_query=picker.pick_optional(_pick_crew_member(picker).name, 0.7),
        description=picker.pick_optional(picker.pick_text()),
        track_query=_pick_track_if_any(picker),
    )


def generate_called_roll(picker):
    call, character = _pick_call(picker)
    _, stat = picker.pick_stat_pair()
    return create_action(
        picker.pick_owner_id(character),
        task_calls.roll_call,
        create_row_loader("task_calls", call.id),
        character.id,
        picker.pick_optional(stat, 0.2),
        pick_roll_options(picker),
    )


def generate_offer_on_call(picker):
    call, character = _pick_call(picker)
    stat = call.first_operand if picker.ruleset.has_stat_beliefs else None
    belief_query = picker.pick_belief_query(character, stat)
    arguments = call.id, character.id, belief_query, picker.pick_text()
    return create_action(picker.pick_gm_id(), _offer_on_call, *arguments)


def generate_call_withdrawal(picker):
    call, _ = _pick_call(picker)
    return create_action(picker.pick_gm_id(), task_calls.withdraw_call, call.id)


def _offer_on_call(uow, task_call_id, character_id, belief_query, situation):
    call = task_calls.get_offerable_call(uow, task_call_id)
    participant, _ = task_calls.prepare_offer(uow, call, character_id)
    dilemmas.offer_dilemma(uow, participant, belief_query, situation, task_call=call)


def _create_roll_action(picker, options, **queries):
    character, (expression, _) = picker.pick_crew_member_or_npc(), picker.pick_stat_pair()
    return create_action(
        picker.pick_owner_id(character),
        rolls.make_roll,
        expression,
        options,
        character_query=character.name,
        **queries,
    )


def _pick_call(picker):
    """Return a pending call, and a character who can roll it."""
    call = picker.pick_request("task_calls", RequestStatus.AWAITING_ANSWER)
    if call.participant_id:
        return call, picker.get_character(call.participant_id)
    return call, _pick_crew_member(picker)


def _pick_crew_member(picker):
    crew = picker.list_participants(ParticipantStatus.CREW)
    return picker.pick_character([picker.get_character(participant.id) for participant in crew])


def _pick_track(picker):
    candidates = picker.list_mission_rows("tracks", is_removed=False)
    return f"track:{picker.pick_item(candidates, picker.list_rows('tracks')).id}"


def _pick_track_if_any(picker):
    return _pick_track(picker) if picker.list_mission_rows("tracks", is_removed=False) else None


WEIGHTS_BY_GENERATOR = {
    generate_task_roll: 4,
    generate_attack: 4,
    generate_called_roll: 4,
    generate_adjustment: 4,
    generate_momentum_spend: 4,
    generate_reveal: 3,
    generate_call: 3,
    generate_track_addition: 2,
    generate_offer_on_call: 2,
    generate_defence: 1,
    generate_track_mark: 1,
    generate_call_withdrawal: 1,
    generate_track_edit: 0.5,
    generate_track_removal: 0.5,
}
