"""Modals that create, edit and import a character."""
from typing import Sequence

from bot.models import Character
from bot.rules import limits
from bot.rules.matching import Option
from bot.rules.rulesets import RULESETS, get_ruleset
from bot.rules.rulesets.schema import Ruleset
from bot.rules.text import truncate_text
from bot.sheets import fields
from bot.sheets.sheet import Sheet, create_sheet
from bot.ui import custom_ids
from bot.ui.custom_ids import CustomId
from bot.ui.markup import get_utf16_length
from bot.ui.payloads import MAX_TEXT_INPUT_LENGTH, ModalSpec, SelectField, TextField

KEPT_BELIEFS_KEY = "kept_beliefs"


def build_create_modal(
    ruleset: Ruleset,
    is_npc: bool,
    mission_id: int = 0,
    name: str = "",
    unavailable_characters: Sequence[Character] = (),
) -> ModalSpec:
    name_field = _create_name_field(ruleset)
    name_field.default = name
    if unavailable_characters:
        other_name = truncate_text(unavailable_characters[0].name, 30)
        name_field.description = f"{other_name} is at another table. /mission leave frees them."
    return ModalSpec(
        f"New {'NPC' if is_npc else 'character'} for {ruleset.name}",
        custom_ids.CreateCharacter(ruleset.key, is_npc, mission_id),
        [name_field, *_create_sheet_fields(ruleset, requires_beliefs=True)],
    )


def build_edit_modal(character: Character) -> ModalSpec:
    text_fields = _create_sheet_fields(get_ruleset(character), requires_beliefs=False)
    return _build_prefilled_modal(character, custom_ids.EditSheet(character.id), text_fields)


def build_details_modal(character: Character) -> ModalSpec:
    ruleset = get_ruleset(character)
    labels = fields.get_field_labels(ruleset)
    text_fields = [
        _create_name_field(ruleset),
        *(TextField(key, labels[key], "One a line", is_required=False) for key in fields.LIST_KEYS),
    ]
    return _build_prefilled_modal(character, custom_ids.EditDetails(character.id), text_fields)


def build_belief_selection_modal(sheet: Sheet, custom_id: custom_ids.SaveImport) -> ModalSpec:
    """Prompt for the beliefs to import. Each option value is an index into `sheet.beliefs`."""
    options = [
        Option(("(crossed out) " if belief.is_crossed_out else "") + belief.text, str(index))
        for index, belief in enumerate(sheet.beliefs)
    ]
    label = RULESETS[sheet.ruleset_key].beliefs_label
    description = f"A sheet has room for {limits.MAX_BELIEFS}."
    field = SelectField(
        KEPT_BELIEFS_KEY, label, options, description, max_values=limits.MAX_BELIEFS
    )
    return ModalSpec(f"{label} to keep", custom_id, [field])


def _create_name_field(ruleset: Ruleset) -> TextField:
    label = fields.get_field_labels(ruleset)[fields.NAME_KEY]
    return TextField(fields.NAME_KEY, label, max_length=limits.NAME.max_length)


def _create_sheet_fields(ruleset: Ruleset, *, requires_beliefs: bool) -> list[TextField]:
    beliefs_field = TextField(
        fields.BELIEFS_KEY,
        ruleset.beliefs_label,
        "One a line",
        is_required=requires_beliefs,
        placeholder=ruleset.beliefs_example,
    )
    description = "These can wait. Until then, type the numbers when you roll."
    rating_fields = [
        TextField(key, group.plural, description, is_required=False, placeholder=group.example)
        for key, group in fields.get_rating_groups(ruleset).items()
    ]
    return [beliefs_field, *rating_fields]


def _build_prefilled_modal(
    character: Character, custom_id: CustomId, text_fields: Sequence[TextField]
) -> ModalSpec:
    texts = fields.format_fields(create_sheet(character))
    for field in text_fields:
        field.default = texts[field.key]
        field.fingerprint = fields.compute_fingerprint(field.default)
    # A field that exceeds Discord's limit is omitted, so its stored value does not change.
    fitting_fields = [
        field for field in text_fields if get_utf16_length(field.default) <= MAX_TEXT_INPUT_LENGTH
    ]
    return ModalSpec(character.name, custom_id, fitting_fields)
