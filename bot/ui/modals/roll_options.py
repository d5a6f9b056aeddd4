"""The modal fields that choose a roll's options, and the modals that make a roll with them."""
from typing import Sequence

from bot.models import Belief, Character, Participant, Roll, TaskCall
from bot.rules import dice, limits, task_calls
from bot.rules.beliefs import create_belief_option
from bot.rules.matching import Option, create_plain_option
from bot.rules.pools import Payment
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import get_ruleset
from bot.rules.rulesets.schema import Ruleset
from bot.rules.text import format_count
from bot.ui import custom_ids
from bot.ui.builders import MAX_OPTION_COUNT
from bot.ui.payloads import NO_SELECTION, ModalField, ModalSpec, ModalValues, SelectField, TextField

STATS_KEY = "stats"
STAT_KEY = "stat"
FOCUS_KEY = "focus"
BUY_KEY = "buy"
PAYMENT_KEY = "payment"
BELIEF_KEY = "belief"
CHARACTER_KEY = "character"
NAME_KEY = "name"

_HAS_FOCUS_VALUE = "Yes"


def build_task_modal(call: TaskCall, participant: Participant) -> ModalSpec:
    ruleset, character = get_ruleset(call.mission), participant.character
    fields: list[ModalField] = [create_focus_field(), _create_buy_field(), create_payment_field()]
    operands = task_calls.list_first_operands(call, participant)
    if operands != [call.first_operand]:
        options = [_create_stat_option(character, stat) for stat in operands]
        fields.insert(0, SelectField(STAT_KEY, ruleset.stat_groups[0].singular, options))
    fields += _create_belief_fields(ruleset, task_calls.list_supporting_beliefs(call, participant))
    custom_id = custom_ids.RollTaskWithOptions(call.id, character.id)
    label = call.stats_label if call.first_operand in operands else call.second_operand
    return ModalSpec(f"{character.name} rolls {label}", custom_id, fields)


def build_oppose_modal(
    defence: Roll, defender_name: str, opponent_fields: Sequence[ModalField]
) -> ModalSpec:
    fields: list[ModalField] = [
        create_stats_field(get_ruleset(defence)),
        create_focus_field(),
        _create_buy_field(),
    ]
    custom_id = custom_ids.OpposeRoll(defence.id)
    return ModalSpec(f"Oppose {defender_name}", custom_id, [*fields, *opponent_fields])


def create_player_fields(ruleset: Ruleset, beliefs: Sequence[Belief]) -> list[ModalField]:
    return [create_payment_field(), *_create_belief_fields(ruleset, beliefs)]


def create_roller_fields(
    characters: Sequence[Character], user_id: int, is_gm: bool
) -> list[ModalField]:
    """Return the fields in which a GM, or a player with several characters, says who rolls."""
    npc_options = [Option("An NPC with no sheet, by typed numbers", NO_SELECTION)] if is_gm else []
    roller_field = create_character_field("Who rolls", characters, user_id, npc_options)
    if not is_gm:
        return [roller_field, create_payment_field()]
    return [roller_field, create_name_field("Only for an NPC with no sheet")]


def create_stats_field(ruleset: Ruleset) -> TextField:
    first_group, second_group = ruleset.stat_groups
    placeholder = f"{first_group.names[0]} + {second_group.names[0]}, or 10+4"
    return TextField(STATS_KEY, "Stats", placeholder=placeholder, max_length=60)


def create_focus_field() -> SelectField:
    options = [create_plain_option("No"), create_plain_option(_HAS_FOCUS_VALUE)]
    return SelectField(FOCUS_KEY, "Focus", options, default_values=["No"])


def create_payment_field(
    description: str = "For extra dice", default: Payment = Payment.MOMENTUM
) -> SelectField:
    labels = {Payment.BOTH: "Both: Momentum first, then Threat"}
    options = [Option(labels.get(payment, payment.value), payment.value) for payment in Payment]
    return SelectField(PAYMENT_KEY, "Payment", options, description, default_values=[default.value])


def create_character_field(
    label: str, characters: Sequence[Character], user_id: int, other_options: Sequence[Option]
) -> SelectField:
    """Default to the user's own character, or else to the last option."""
    listed_characters = characters[: MAX_OPTION_COUNT - len(other_options)]
    options = [Option(character.name, str(character.id)) for character in listed_characters]
    options += other_options
    is_own = characters and characters[0].owner_id == user_id and not characters[0].is_npc
    return SelectField(
        CHARACTER_KEY, label, options, default_values=[options[0 if is_own else -1].value]
    )


def create_name_field(description: str) -> TextField:
    return TextField(NAME_KEY, "Name", description, False, max_length=limits.NAME.max_length)


def parse_focus(values: ModalValues) -> bool:
    return values.get_selection(FOCUS_KEY) == _HAS_FOCUS_VALUE


def parse_payment(values: ModalValues) -> Payment:
    return Payment(values.get_selection(PAYMENT_KEY) or Payment.BOTH.value)


def parse_roll_options(values: ModalValues) -> RollOptions:
    bought_count = int(values.get_selection(BUY_KEY) or 0)
    return RollOptions(bought_count=bought_count, payment=parse_payment(values))


def _create_buy_field() -> SelectField:
    options = [Option("None", "0")] + [
        Option(
            f"{format_count(count, 'die', 'dice')}, costing {dice.calculate_dice_cost(count)}",
            str(count),
        )
        for count in range(1, dice.MAX_BOUGHT_DICE + 1)
    ]
    return SelectField(BUY_KEY, "Extra dice", options, default_values=["0"])


def _create_belief_fields(ruleset: Ruleset, beliefs: Sequence[Belief]) -> list[ModalField]:
    options = list(map(create_belief_option, beliefs))
    description = "Choose one to set a die to 1, for 1 Determination"
    field = SelectField(BELIEF_KEY, ruleset.belief_noun, options, description, is_required=False)
    return [field] if beliefs else []


def _create_stat_option(character: Character, stat: str) -> Option:
    belief = character.find_belief(stat)
    statement = f": {belief.text}" if belief else ""
    return Option(f"{stat} {character.ratings.get(stat, '')}{statement}", stat)
