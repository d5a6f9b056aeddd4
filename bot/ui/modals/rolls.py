"""Modals that modify a roll."""
from typing import Sequence

from bot.models import Belief, Character, Roll
from bot.rules import assists, limits, momentum_spends, pools, rolls
from bot.rules.adjustments import Adjustment
from bot.rules.beliefs import create_belief_option
from bot.rules.matching import Option
from bot.rules.pools import THREAT_PER_COMPLICATION, Payment
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.rules.traits import Trait, create_trait_option
from bot.ui import custom_ids
from bot.ui.modals import roll_options
from bot.ui.payloads import NO_SELECTION, ModalField, ModalSpec, SelectField, TextField

DICE_KEY = "dice"
BELIEF_KEY = "belief"
TALENT_KEY = "talent"
DIFFICULTY_KEY = "difficulty"
ADJUSTMENT_KEY = "adjustment"
TRAIT_KEY = "trait"
SPEND_KEY = "spend"
AMOUNT_KEY = "amount"
DETAIL_KEY = "detail"

SHIP_VALUE = "ship"


def build_reroll_modal(
    roll: Roll, beliefs: Sequence[Belief], default_belief: Belief | None = None
) -> ModalSpec:
    belief_field = _create_belief_field(roll, beliefs)
    free_indexes = rolls.list_free_reroll_indexes(roll)
    dice_options = [
        Option(f"Die {index + 1}: rolled {die.face}", str(index))
        for index, die in enumerate(roll.dice)
        if not die.is_set and (belief_field or index in free_indexes)
    ]
    description = f"The target is {roll.target_number}."
    fields: list[ModalField] = [
        SelectField(DICE_KEY, "Dice", dice_options, description, max_values=len(dice_options))
    ]
    if isinstance(belief_field, SelectField) and default_belief:
        belief_field.default_values = [create_belief_option(default_belief).value]
    if belief_field:
        fields.append(belief_field)
    if free_indexes:
        alternative = (
            "Leave empty to spend a point."
            if belief_field
            else "Determination can't pay for this one."
        )
        fields.append(
            TextField(
                TALENT_KEY,
                "Talent",
                f"For a free re-roll. {alternative}",
                is_required=belief_field is None,
                max_length=limits.TALENT.max_length,
            )
        )
    return ModalSpec("Re-roll", custom_ids.RerollDice(roll.id), fields)


def build_assist_modal(
    roll: Roll, assistants: Sequence[Character], user_id: int, audience: Audience
) -> ModalSpec:
    fields: list[ModalField] = [
        roll_options.create_stats_field(get_ruleset(roll)),
        roll_options.create_focus_field(),
    ]
    other_options = [Option("A helper with no sheet, by typed numbers", NO_SELECTION)]
    if can_ship_assist := assists.can_ship_assist(roll):
        other_options.insert(0, Option("The ship, by typed numbers", SHIP_VALUE))
    if assistants or can_ship_assist:
        fields.append(
            roll_options.create_character_field("Helper", assistants, user_id, other_options)
        )
    fields.append(roll_options.create_name_field("Only for a helper with no sheet, or a ship"))
    cost = assists.get_next_assist_cost(roll)
    if cost and not roll.is_npc:
        description = f"A further helper costs {cost}. The ship is free"
        fields.append(roll_options.create_payment_field(description, Payment.BOTH))
    return ModalSpec(
        f"Assist {audience.filter_text(roll.roller_name)}", custom_ids.AssistRoll(roll.id), fields
    )


def build_adjust_modal(roll: Roll, adjustments: Sequence[Adjustment]) -> ModalSpec:
    price = f"{'spend' if roll.is_npc else 'add'} {THREAT_PER_COMPLICATION} Threat"
    labels = {
        Adjustment.ADD_FOCUS: "Turn the focus on",
        Adjustment.REMOVE_FOCUS: "Turn the focus off",
        Adjustment.BUY_OFF: f"Buy off a complication: {price}",
        Adjustment.CONVERT_TO_TRAIT: "Turn a complication into a trait",
        Adjustment.CONVERT_TO_THREAT: f"Turn a complication into {THREAT_PER_COMPLICATION} Threat",
        Adjustment.SUCCEED_AT_COST: "Grant success at a cost",
    }
    options = [Option(labels[adjustment], adjustment.value) for adjustment in adjustments]
    fields: list[ModalField] = [
        SelectField(ADJUSTMENT_KEY, "Adjustment", options, "The same dice are scored again.")
    ]
    if {Adjustment.CONVERT_TO_TRAIT, Adjustment.SUCCEED_AT_COST} & {*adjustments}:
        max_length = limits.COMPLICATION.max_length
        description = "What goes wrong, for a trait or a cost"
        fields.append(TextField(TRAIT_KEY, "Trait", description, False, max_length=max_length))
    return ModalSpec("Adjust the roll", custom_ids.AdjustRoll(roll.id), fields)


def build_momentum_modal(roll: Roll, changeable_traits: Sequence[Trait]) -> ModalSpec:
    assert roll.mission, "only a roll in a mission has Momentum to spend"
    pool_name = "Threat" if roll.is_npc else "Momentum"
    pool = roll.mission.threat if roll.is_npc else roll.mission.momentum
    available_count = pool + sum(momentum_spends.get_extra_momentum(roll))
    options = [
        Option(
            f"{option.name}: {option.cost}{'' if option.max_count == 1 else ' each'}", option.name
        )
        for option in momentum_spends.list_options(roll)
    ]
    options.append(Option("Something else: any amount", NO_SELECTION))
    fields: list[ModalField] = [
        SelectField(SPEND_KEY, "Spend", options, f"{available_count} {pool_name} to spend"),
        TextField(
            AMOUNT_KEY,
            "Amount",
            f"How many times, or how much {pool_name} for something else. 1 if left empty",
            is_required=False,
            max_length=9,
        ),
        TextField(
            DETAIL_KEY,
            "Detail",
            "The new trait, or the reason",
            is_required=False,
            max_length=limits.DETAIL.max_length,
        ),
    ]
    if changeable_traits:
        trait_options = list(map(create_trait_option, changeable_traits))
        description = "Only to change or remove one"
        fields.append(SelectField(TRAIT_KEY, "Trait", trait_options, description, False))
    return ModalSpec(f"Spend {pool_name}", custom_ids.SpendMomentum(roll.id), fields)


def build_difficulty_modal(roll: Roll) -> ModalSpec:
    field = TextField(
        DIFFICULTY_KEY,
        "Difficulty",
        "The same dice are scored again.",
        default="" if roll.difficulty is None else str(roll.difficulty),
        max_length=9,
    )
    custom_id = custom_ids.SetDifficulty(roll.id)
    return ModalSpec(f"Difficulty for {roll.roller_name}", custom_id, [field])


def _create_belief_field(roll: Roll, beliefs: Sequence[Belief]) -> ModalField | None:
    """Return a select menu of `beliefs`, or a text input for an NPC with no sheet."""
    label, is_required = get_ruleset(roll).belief_noun, not rolls.list_free_reroll_indexes(roll)
    cost_description = (
        f"Costs {pools.THREAT_PER_POINT} Threat" if roll.is_npc else "Costs 1 Determination"
    )
    if beliefs:
        options = list(map(create_belief_option, beliefs))
        return SelectField(BELIEF_KEY, label, options, cost_description, is_required)
    if roll.is_npc and roll.mission and not roll.participant and not rolls.find_dice_spend(roll):
        max_length = limits.BELIEF_TEXT.max_length
        return TextField(BELIEF_KEY, label, cost_description, is_required, max_length=max_length)
    return None
