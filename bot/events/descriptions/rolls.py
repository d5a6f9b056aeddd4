"""The descriptions of events about rolls and spends."""
from typing import Callable

from bot.events import rolls
from bot.events.base import map_user_text
from bot.events.descriptions.base import describe_value, format_optional, join_sentences
from bot.models import Effect, UserText
from bot.models.rolls import MomentumSpend, TraitScope
from bot.rules.adjustments import Adjustment
from bot.rules.rulesets import RULESETS
from bot.rules.text import format_count

_ADJUSTMENT_SENTENCES = {
    Adjustment.ADD_FOCUS: "A focus applies.",
    Adjustment.REMOVE_FOCUS: "No focus applies.",
    Adjustment.BUY_OFF: "A complication is bought off.",
    Adjustment.CONVERT_TO_TRAIT: "A complication becomes a trait.",
    Adjustment.CONVERT_TO_THREAT: "The GM takes Threat for a complication.",
    Adjustment.SUCCEED_AT_COST: "The GM grants success at a cost.",
}


def describe_spend_effect(
    event: rolls.DeterminationSpent, format_text: Callable[[UserText], str] = str
) -> str:
    event = map_user_text(event, format_text)
    if event.effect is Effect.BORROW_TALENT:
        return format_optional("Has the talent “{}” until the scene ends.", event.detail)
    if event.effect is Effect.USE_TALENT:
        return format_optional("Talent: “{}”.", event.detail)
    if event.effect is Effect.DECLARE_TRAIT:
        removal = "The scene loses" if event.removed_trait_scope else "Loses"
        addition = "The scene has" if event.added_trait_scope else "Has"
        noun = "lasting trait" if event.added_trait_scope is TraitScope.MISSION else "trait"
        return join_sentences(
            format_optional(f"{removal} the trait “{{}}”.", event.removed_trait),
            format_optional(f"{addition} the {noun} “{{}}”.", event.detail),
        )
    is_extra_action = event.effect is Effect.EXTRA_ACTION
    return join_sentences("Acts again at once." if is_extra_action else "", event.detail)


def _get_pool_name(is_threat: bool) -> str:
    return "Threat" if is_threat else "Momentum"


def _describe_contest(contest: rolls.ContestResult) -> str:
    gain = f", and gains {contest.amount} {_get_pool_name(contest.earns_threat)}"
    return (
        f"{contest.winner_name} wins against {contest.loser_name}{gain if contest.amount else ''}."
    )


@describe_value.register
def _describe_roll_result(result: rolls.RollResult) -> str:
    parts = [format_count(result.success_count, "success", "successes")]
    if result.difficulty is not None:
        surplus = result.success_count - result.difficulty
        outcome = "pass" if surplus >= 0 else "fail"
        outcome = f"{outcome} at Difficulty {result.difficulty}"
        if result.is_success_at_cost:
            outcome = f"short of Difficulty {result.difficulty}, but a success at a cost"
        parts.append(outcome)
        if surplus >= 0 and not result.contest:
            parts.append(f"{surplus} {_get_pool_name(result.earns_threat)}")
    if result.complication_count:
        parts.append(format_count(result.complication_count, "complication"))
    faces, verb = (
        ", ".join(map(str, result.faces)),
        "secretly rolls" if result.is_secret else "rolls",
    )
    return join_sentences(
        f"{result.roller_name} {verb} {result.stats_label} ({faces}): {', '.join(parts)}.",
        _describe_contest(result.contest) if result.contest else "",
        describe_value(result.track_change) if result.track_change else "",
    )


@describe_value.register
def _describe_roll_adjusted(event: rolls.RollAdjusted) -> str:
    return join_sentences(
        _ADJUSTMENT_SENTENCES[event.adjustment],
        format_optional("Complication: “{}”.", event.trait),
        _describe_roll_result(event.result),
    )


@describe_value.register
def _describe_roll_revealed(event: rolls.RollRevealed) -> str:
    return join_sentences(
        "Revealed:", _describe_roll_result(event.result), format_optional("Task: {}", event.task)
    )


@describe_value.register
def _describe_momentum_spend(spend: MomentumSpend) -> str:
    return join_sentences(
        "" if spend.added_trait or spend.removed_trait else format_optional("{}.", spend.name),
        format_optional("Takes away the trait “{}”.", spend.removed_trait),
        format_optional("Creates the trait “{}”.", spend.added_trait),
        format_optional("Reason: {}", spend.detail),
    )


@describe_value.register
def _describe_momentum_spent(event: rolls.MomentumSpent) -> str:
    return join_sentences(
        f"{event.roller_name} spends {event.spend.cost} {_get_pool_name(event.is_threat)}.",
        _describe_momentum_spend(event.spend),
        describe_value(event.track_change) if event.track_change else "",
    )


@describe_value.register
def _describe_roll_made(event: rolls.RollMade) -> str:
    return join_sentences(
        _describe_roll_result(event.result),
        format_optional("One die set by “{}”.", event.belief_text),
        format_optional("Task: {}", event.task),
    )


@describe_value.register
def _describe_dice_rerolled(event: rolls.DiceRerolled) -> str:
    payment = f"with “{event.belief_text}”" if event.belief_text else f"free, with {event.talent}"
    dice_label = format_count(event.dice_count, "die", "dice")
    return f"{dice_label} re-rolled {payment}. {_describe_roll_result(event.result)}"


@describe_value.register
def _describe_roll_assisted(event: rolls.RollAssisted) -> str:
    return join_sentences(
        f"{event.assistant_name} assists with {event.stats_label}, and rolls {event.face}.",
        _describe_roll_result(event.result),
    )


@describe_value.register
def _describe_difficulty_set(event: rolls.DifficultySet) -> str:
    return f"The GM sets the Difficulty. {_describe_roll_result(event.result)}"


@describe_value.register
def _describe_roll_vetoed(event: rolls.RollVetoed) -> str:
    return join_sentences(
        f"The GM vetoes {event.roller_name}'s roll of {event.stats_label}.",
        describe_value(event.track_change) if event.track_change else "",
    )


def describe_spend_benefit(
    event: rolls.DeterminationSpent, format_text: Callable[[UserText], str] = str
) -> str:
    event = map_user_text(event, format_text)
    benefit = RULESETS[event.ruleset_key].benefits[event.effect]
    return (
        f"{event.character_name} uses {benefit}{format_optional(', by “{}”', event.belief_text)}."
    )


@describe_value.register
def _describe_determination_spent(event: rolls.DeterminationSpent) -> str:
    return join_sentences(describe_spend_benefit(event), describe_spend_effect(event))


@describe_value.register
def _describe_spend_vetoed(event: rolls.SpendVetoed) -> str:
    benefit = RULESETS[event.ruleset_key].benefits[event.effect]
    return f"The GM vetoes {event.character_name}'s {benefit}."


@describe_value.register
def _describe_spend_released(event: rolls.SpendReleased) -> str:
    benefit = RULESETS[event.ruleset_key].benefits[event.effect]
    return f"{event.character_name}'s {benefit} goes to dice rolled elsewhere."
