"""Modals that end a turn, and that change who takes part in a conflict."""
from typing import Iterable, Sequence

from bot.models import Scene
from bot.models.turn_orders import Side
from bot.rules import turn_orders
from bot.rules.matching import Option, create_plain_option
from bot.rules.pools import Payment
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.rules.turn_orders import KEEP_INITIATIVE_COST, Combatant
from bot.service.turn_orders import Turn
from bot.ui import custom_ids
from bot.ui.modals.roll_options import create_payment_field
from bot.ui.payloads import ModalField, ModalSpec, ModalValues, SelectField, TextField

SUCCESSOR_KEY = "successor"
NAMES_KEY = "names"
ACTION_KEY = "action"

REMOVE_VALUE = "Take them out of the conflict"
_PASS_VALUE = "Pass their turn"


def build_turn_modal(
    audience: Audience, turn: Turn, successors: Sequence[Combatant], custom_id: custom_ids.EndTurn
) -> ModalSpec:
    options = _create_options(audience, successors)
    field = SelectField(SUCCESSOR_KEY, "Who acts next", options)
    field.default_values = [option.value for option in options] if len(options) == 1 else ()
    if not custom_id.should_keep_initiative:
        return ModalSpec("End turn", custom_id, [field])
    fields = [field]
    if turn.actor and turn.actor.side is Side.CREW:
        fields.append(create_payment_field(f"It costs {KEEP_INITIATIVE_COST}", Payment.BOTH))
    else:
        field.description = f"It costs {KEEP_INITIATIVE_COST} Threat"
    return ModalSpec("Keep the initiative", custom_id, fields)


def build_add_modal(scene: Scene) -> ModalSpec:
    absent_ids = turn_orders.get_round(scene).order.absent_character_ids
    options = [
        Option(member.character.name, str(member.character_id))
        for member in scene.mission.crew
        if member.character_id in absent_ids
    ]
    description = "One a line. The name of an NPC of yours brings its sheet"
    fields: list[ModalField] = [TextField(NAMES_KEY, "NPCs", description, is_required=not options)]
    if options:
        fields.append(_create_side_field(Side.CREW, "Back into the conflict", options))
    return ModalSpec("Add to the conflict", custom_ids.AddCombatants(scene.id), fields)


def build_pass_modal(audience: Audience, scene: Scene) -> ModalSpec:
    combatants = turn_orders.get_round(scene).combatants
    labels = {Side.CREW: get_ruleset(scene.mission).crew_noun.title(), Side.NPCS: "NPCs"}
    fields = [
        _create_side_field(side, label, options)
        for side, label in labels.items()
        if (
            options := _create_options(audience, (item for item in combatants if item.side is side))
        )
    ]
    actions = list(map(create_plain_option, (_PASS_VALUE, REMOVE_VALUE)))
    fields.append(SelectField(ACTION_KEY, "What happens", actions, default_values=[_PASS_VALUE]))
    return ModalSpec("Pass a turn", custom_ids.PassTurns(scene.id), fields)


def parse_combatant_keys(values: ModalValues) -> set[int]:
    return {int(key) for side in Side for key in values.selections.get(side.value, ())}


def _create_side_field(side: Side, label: str, options: Sequence[Option]) -> SelectField:
    return SelectField(side.value, label, options, is_required=False, max_values=len(options))


def _create_options(audience: Audience, combatants: Iterable[Combatant]) -> list[Option]:
    return [Option(audience.filter_text(item.name), str(item.key)) for item in combatants]
