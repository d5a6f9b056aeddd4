"""Generators of sheet changes. With fuzzing, they also target characters outside the mission."""
from bot.models import RequestStatus
from bot.service import approvals, beliefs, characters, recoveries
from tests.service.random_play.action import create_action
from tests.service.random_play.picker import NoCandidateError
from tests.support.service_user import (
    create_character_loader,
    create_field_values,
    create_value_loader,
)

DEFAULT_BELIEF_LIMIT = 2


def generate_value_addition(picker):
    character = _pick_belief_owner(picker, has_stat_beliefs=False)
    return create_action(
        picker.pick_owner_id(character),
        beliefs.add_belief,
        create_character_loader(character.name),
        picker.pick_sheet_text(),
    )


def generate_value_rewrite(picker):
    return _create_value_action(picker, beliefs.rewrite_belief, picker.pick_sheet_text())


def generate_value_removal(picker):
    return _create_value_action(picker, beliefs.remove_belief)


def generate_drive_change(picker):
    character = _pick_belief_owner(picker, has_stat_beliefs=True)
    rating, statement = picker.pick_item(
        [(picker.pick_item(range(4, 9), [21]), None), (None, picker.pick_sheet_text())]
    )
    return create_action(
        _pick_editor_id(picker, character),
        beliefs.set_drive,
        create_character_loader(character.name),
        picker.pick_item(picker.ruleset.belief_stats),
        rating,
        statement,
    )


def generate_recovery(picker):
    character = _pick_belief_owner(picker, has_stat_beliefs=True)
    belief = picker.pick_item(
        picker.list_rows("beliefs", character_id=character.id, is_crossed_out=True)
    )
    ratings, drives = character.ratings, picker.ruleset.belief_stats
    raisable_drives = [drive for drive in drives if ratings[drive] == ratings[belief.stat] - 1]
    return create_action(
        picker.pick_owner_id(character),
        recoveries.recover_stat,
        create_character_loader(character.name),
        belief.stat,
        picker.pick_sheet_text(),
        raised_stat=picker.pick_item([None, *raisable_drives], drives),
    )


def generate_request_approval(picker):
    request = picker.pick_request("approval_requests", RequestStatus.AWAITING_APPROVAL)
    return create_action(picker.pick_gm_id(), approvals.approve_request, request.id)


def generate_sheet_edit(picker):
    character, ruleset = _pick_any_character(picker), picker.ruleset
    if ruleset.has_stat_beliefs:
        lines = [
            f"{stat} {character.ratings[stat]}: {picker.pick_sheet_text()}"
            for stat in ruleset.belief_stats
        ]
    else:
        lines = [picker.pick_sheet_text() for _ in range(DEFAULT_BELIEF_LIMIT)]
    field_values = create_field_values({ruleset.beliefs_label: "\n".join(lines)}, ruleset)
    user_id = picker.pick_owner_id(character)
    return create_action(
        user_id, characters.edit_character, create_character_loader(character.name), field_values
    )


def generate_detail_edit(picker):
    character, ruleset = _pick_any_character(picker), picker.ruleset
    group = ruleset.stat_groups[1]
    ratings_text = ", ".join(f"{stat} {picker.pick_item(range(6))}" for stat in group.names)
    label, text = picker.pick_item(
        [(group.plural, ratings_text), ("Talents", picker.pick_sheet_text())]
    )
    return create_action(
        picker.pick_owner_id(character),
        characters.edit_character,
        create_character_loader(character.name),
        create_field_values({label: text}, ruleset),
    )


def _pick_any_character(picker):
    """With fuzzing, include inactive characters, whose edits this mission cannot undo."""
    if not picker.should_fuzz:
        return picker.pick_active_character()
    return picker.pick_item(2 * picker.list_active_characters() + picker.list_rows("characters"))


def _pick_belief_owner(picker, has_stat_beliefs):
    if picker.ruleset.has_stat_beliefs != has_stat_beliefs:
        raise NoCandidateError
    return _pick_any_character(picker)


def _pick_editor_id(picker, character):
    return picker.pick_item([picker.pick_gm_id(), picker.pick_gm_id(), character.owner_id])


def _create_value_action(picker, use_case, *arguments):
    character = _pick_belief_owner(picker, has_stat_beliefs=False)
    belief = picker.pick_item(picker.list_rows("beliefs", character_id=character.id))
    return create_action(
        _pick_editor_id(picker, character),
        use_case,
        create_character_loader(character.name),
        create_value_loader(character.name, belief.text),
        *arguments,
    )


VALUE_GENERATORS = (generate_value_addition, generate_value_rewrite, generate_value_removal)
DRIVE_GENERATORS = (generate_drive_change, generate_recovery)
WEIGHTS_BY_GENERATOR = {
    generate_recovery: 6,
    generate_request_approval: 6,
    generate_value_addition: 2,
    generate_value_rewrite: 2,
    generate_drive_change: 2,
    generate_value_removal: 1,
    generate_sheet_edit: 2,
    generate_detail_edit: 1,
}
