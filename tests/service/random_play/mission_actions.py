"""Generators of the undoable actions within a mission. Each takes an ArgumentPicker."""
from bot.models import Choice, Effect, ParticipantStatus, RequestStatus, TestScope
from bot.rules.pools import Payment
from bot.rules.rolls import RollOptions
from bot.service import (
    assists,
    dilemmas,
    missions,
    participants,
    pools,
    requests,
    rolls,
    spends,
    traits,
)
from tests.service.random_play.action import create_action
from tests.service.random_play.picker import NoCandidateError
from tests.support.service_user import (
    create_character_loader,
    create_participant_loader,
    create_row_loader,
)


def generate_offer(picker):
    character = picker.pick_crew_member_or_npc()
    return create_action(
        picker.pick_gm_id(),
        dilemmas.offer_dilemma,
        create_participant_loader(character.name),
        picker.pick_belief_query(character),
        situation=picker.pick_text(),
        complication=picker.pick_optional(picker.pick_text()),
        test_scope=picker.pick_item(TestScope),
        choice=picker.pick_optional(picker.pick_item(Choice), 0.2),
    )


def generate_recorded_comply(picker):
    character = picker.pick_crew_member_or_npc()
    return create_action(
        picker.pick_gm_id(),
        dilemmas.offer_dilemma,
        create_participant_loader(character.name),
        picker.pick_belief_query(character),
        situation=picker.pick_text(),
        choice=Choice.COMPLY,
    )


def generate_offer_on_last_roll(picker):
    roll = picker.pick_recent_row("rolls")
    if not (roll.stat and roll.participant_id):
        raise NoCandidateError
    return create_action(
        picker.pick_gm_id(),
        dilemmas.offer_dilemma,
        create_participant_loader(roll.roller_name),
        roll.stat,
        situation=picker.pick_text(),
        test_scope=TestScope.LAST,
    )


def generate_suggestion(picker):
    character = picker.pick_crew_member_or_npc()
    return create_action(
        picker.pick_owner_id(character),
        dilemmas.suggest_dilemma,
        create_participant_loader(character.name),
        picker.pick_belief_query(character),
        situation=picker.pick_text(),
        choice=picker.pick_optional(picker.pick_item(Choice)),
    )


def generate_dilemma_approval(picker):
    dilemma = picker.pick_request("dilemmas", RequestStatus.AWAITING_APPROVAL)
    return create_action(picker.pick_gm_id(), dilemmas.approve_dilemma, dilemma.id)


def generate_answer(picker):
    dilemma = picker.pick_request("dilemmas", RequestStatus.AWAITING_ANSWER)
    user_id = picker.pick_controller_id(dilemma)
    return create_action(user_id, dilemmas.answer_dilemma, dilemma.id, picker.pick_item(Choice))


def generate_complication(picker):
    dilemma = picker.pick_request("dilemmas", RequestStatus.AWAITING_COMPLICATION)
    return create_action(
        picker.pick_gm_id(), dilemmas.name_complication, dilemma.id, picker.pick_text()
    )


def generate_answer_veto(picker):
    return create_action(picker.pick_gm_id(), dilemmas.veto_answer, _pick_answer(picker).id)


def generate_repeated_offer(picker):
    dilemma = picker.pick_request("dilemmas", RequestStatus.VETOED)
    return create_action(picker.pick_gm_id(), dilemmas.repeat_offer, dilemma.id)


def generate_abandonment(picker):
    return create_action(picker.pick_gm_id(), dilemmas.abandon_test, _pick_answer(picker).id)


def generate_decline(picker):
    table_name, repository_name = picker.pick_item(
        [("dilemmas", "dilemmas"), ("approval_requests", "approvals")]
    )
    request = picker.pick_request(table_name, RequestStatus.AWAITING_APPROVAL)
    load_request = create_row_loader(repository_name, request.id)
    return create_action(picker.pick_gm_id(), requests.decline_request, load_request)


def generate_withdrawal(picker):
    status = picker.pick_item([RequestStatus.AWAITING_ANSWER, RequestStatus.AWAITING_APPROVAL])
    dilemma = picker.pick_request("dilemmas", status)
    is_offer = dilemma.status is RequestStatus.AWAITING_ANSWER
    user_id = picker.pick_gm_id() if is_offer else picker.pick_controller_id(dilemma)
    load_dilemma = create_row_loader("dilemmas", dilemma.id)
    return create_action(user_id, requests.withdraw_request, load_dilemma)


def generate_request_withdrawal(picker):
    request = picker.pick_request("approval_requests", RequestStatus.AWAITING_APPROVAL)
    [character] = picker.list_rows("characters", id=request.character_id)
    load_request = create_row_loader("approvals", request.id)
    return create_action(picker.pick_owner_id(character), requests.withdraw_request, load_request)


def generate_roll(picker):
    should_set_die = picker.random.random() < 0.2
    expression, stat = picker.pick_stat_pair()
    character = picker.pick_spender() if should_set_die else picker.pick_crew_member_or_npc()
    return create_action(
        picker.pick_owner_id(character),
        rolls.make_roll,
        expression,
        pick_roll_options(picker),
        has_focus=picker.pick_boolean(),
        belief_query=picker.pick_belief_query(character, stat) if should_set_die else None,
        character_query=character.name,
        task=picker.pick_optional(picker.pick_text()),
    )


def generate_roll_without_sheet(picker):
    return create_action(
        picker.pick_gm_id(),
        rolls.make_roll,
        "10+4",
        pick_roll_options(picker),
        npc_name="A guard",
        belief_query=picker.pick_optional(picker.pick_text(), 0.3),
    )


def generate_paid_reroll(picker):
    roll = picker.pick_recent_row("rolls")
    if roll.participant_id:
        character = picker.get_character(roll.participant_id)
        belief_query = picker.pick_belief_query(character, roll.stat)
    else:
        belief_query = picker.pick_text()
    return _create_reroll_action(picker, roll, belief_query=belief_query)


def generate_free_reroll(picker):
    return _create_reroll_action(picker, picker.pick_recent_row("rolls"), talent=picker.pick_text())


def generate_assist(picker):
    character = picker.pick_crew_member_or_npc()
    character_expression, _ = picker.pick_stat_pair()
    expression, character_id_or_name = picker.pick_item(
        [(character_expression, character.id), ("9+3", "The ship")]
    )
    return create_action(
        picker.pick_owner_id(character),
        assists.assist_roll,
        picker.pick_recent_row("rolls").id,
        expression,
        has_focus=picker.pick_boolean(),
        character_id_or_name=character_id_or_name,
    )


def generate_difficulty_change(picker):
    roll = picker.pick_recent_row("rolls")
    raw_difficulty = picker.pick_item("0123", ["many"])
    return create_action(picker.pick_gm_id(), rolls.set_difficulty, roll.id, raw_difficulty)


def generate_roll_veto(picker):
    return create_action(picker.pick_gm_id(), rolls.veto_roll, picker.pick_recent_row("rolls").id)


def generate_spend(picker):
    character, effect = picker.pick_spender(), picker.pick_item(picker.ruleset.benefits)
    is_declaration = effect is Effect.DECLARE_TRAIT
    return create_action(
        picker.pick_owner_id(character),
        spends.spend_determination,
        create_participant_loader(character.name),
        picker.ruleset.benefits[effect],
        belief_query=None if effect is Effect.USE_TALENT else picker.pick_belief_query(character),
        detail=picker.pick_sheet_text() if is_declaration else picker.pick_text(),
        trait_query=picker.pick_item([None, *character.traits]) if is_declaration else None,
        is_lasting=picker.pick_item([None, True, False]) if is_declaration else None,
    )


def generate_spend_release(picker):
    spend = picker.pick_card_row(
        "spends", picker.list_mission_rows("spends", is_awaiting_roll=True)
    )
    return create_action(picker.pick_controller_id(spend), spends.release_spend, spend.id)


def generate_spend_veto(picker):
    spend = picker.pick_recent_row("spends")
    return create_action(picker.pick_gm_id(), spends.veto_spend, spend.id)


def generate_determination_correction(picker):
    participant = picker.pick_item(
        picker.list_participants(ParticipantStatus.CREW), picker.list_mission_rows("participants")
    )
    return create_action(
        picker.pick_gm_id(),
        pools.correct_determination,
        picker.get_character(participant.id).name,
        change=picker.pick_item([2, 3], [-1, 0, 4]) - participant.determination,
        reason=picker.pick_text(),
    )


def generate_pool_change(picker):
    use_case = picker.pick_item([pools.change_momentum, pools.change_threat])
    change = picker.pick_item([-2, -1, 1, 4], [0, -50])
    return create_action(picker.pick_gm_id(), use_case, change)


def generate_trait_addition(picker):
    is_lasting = picker.pick_boolean()
    return create_action(
        picker.pick_gm_id(),
        traits.add_trait,
        picker.pick_sheet_text() if is_lasting else picker.pick_text(),
        character_query=picker.pick_optional(picker.pick_crew_member_or_npc().name),
        is_lasting=is_lasting,
    )


def generate_trait_removal(picker):
    holders = picker.list_mission_rows("participants") + picker.list_active_characters()
    character_traits = [trait for holder in holders for trait in holder.traits]
    scene_traits = [trait for scene in picker.list_location_scenes() for trait in scene.traits]
    trait = picker.pick_item([*character_traits, *scene_traits, *picker.mission.lasting_traits])
    return create_action(picker.pick_gm_id(), traits.remove_trait, trait)


def generate_directive_addition(picker):
    kind = picker.pick_item(picker.ruleset.directive_kinds)
    return create_action(picker.pick_gm_id(), missions.add_directive, kind.name, picker.pick_text())


def generate_directive_removal(picker):
    directive = picker.pick_item(picker.list_mission_rows("beliefs"))
    return create_action(picker.pick_gm_id(), missions.remove_directive, directive.text)


def generate_join(picker):
    crew = picker.list_rows("participants", status=ParticipantStatus.CREW)
    joined_character_ids = {participant.character_id for participant in crew}
    character = picker.pick_character(
        [
            candidate
            for candidate in picker.list_rows("characters", is_npc=False)
            if candidate.id not in joined_character_ids
        ]
    )
    return create_action(
        picker.pick_owner_id(character),
        participants.join_mission,
        create_row_loader("missions", picker.mission.id),
        create_character_loader(character.name),
    )


def generate_removal(picker):
    character = picker.pick_active_character()
    return create_action(picker.pick_gm_id(), participants.leave_mission, character.name)


def _pick_answer(picker):
    answers = [row for row in picker.list_open_scene_rows("dilemmas") if row.history_entry_id]
    return picker.pick_card_row("dilemmas", answers[-3:])


def pick_roll_options(picker):
    bought_count = picker.pick_item([0, 0, 0, 1, 2, 3], [4])
    return RollOptions(
        difficulty=picker.pick_optional(picker.pick_item(range(4)), 0.8),
        bought_count=bought_count,
        free_count=picker.pick_item(range(bought_count + 1), [3]),
        payment=picker.pick_item([Payment.BOTH, Payment.THREAT], Payment),
        complication_range=picker.pick_item([1, 1, 5], [9]),
        bonus_momentum=picker.pick_item([0, 2]),
    )


def _create_reroll_action(picker, roll, belief_query=None, talent=None):
    rolled_indexes = [index for index, die in enumerate(roll.dice) if not die.is_set]
    indexes = {picker.pick_item(rolled_indexes, range(6)) for _ in range(3)}
    user_id = picker.pick_controller_id(roll)
    return create_action(user_id, rolls.reroll_dice, roll.id, indexes, belief_query, talent)


# Actions that grant Determination have high weights, so that spends are usually possible.
WEIGHTS_BY_GENERATOR = {
    generate_roll: 9,
    generate_answer: 9,
    generate_offer: 5,
    generate_spend: 5,
    generate_paid_reroll: 5,
    generate_join: 5,
    generate_offer_on_last_roll: 3,
    generate_dilemma_approval: 3,
    generate_assist: 3,
    generate_spend_veto: 3,
    generate_determination_correction: 3,
    generate_suggestion: 2,
    generate_complication: 2,
    generate_decline: 2,
    generate_free_reroll: 2,
    generate_roll_veto: 2,
    generate_pool_change: 2,
    generate_answer_veto: 2,
    generate_spend_release: 1,
    generate_repeated_offer: 1,
    generate_abandonment: 1,
    generate_recorded_comply: 1,
    generate_request_withdrawal: 1,
    generate_withdrawal: 1,
    generate_roll_without_sheet: 1,
    generate_difficulty_change: 1,
    generate_trait_addition: 3,
    generate_trait_removal: 1,
    generate_directive_addition: 1,
    generate_directive_removal: 1,
    generate_removal: 1,
}
