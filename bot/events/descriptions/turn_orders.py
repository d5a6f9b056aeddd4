"""The descriptions of events about turn order."""
from bot.events import turn_orders
from bot.events.descriptions.base import describe_value, format_optional, join_sentences
from bot.events.turn_orders import CombatantChange

_CHANGE_LABELS = {
    CombatantChange.ADDED: "Into the conflict",
    CombatantChange.PASSED: "The GM passes the turn of",
    CombatantChange.REMOVED: "Out of the conflict",
}


@describe_value.register
def _describe_turn_ended(event: turn_orders.TurnEnded) -> str:
    if event.is_repeated_action:
        return f"{event.actor_name} keeps the initiative, and acts again at +1 Difficulty."
    template = "{} keeps the initiative." if event.has_kept_initiative else "{}'s turn ends."
    return join_sentences(
        format_optional(template, event.actor_name) or "The GM chooses who acts.",
        format_optional("Round {} begins.", event.round_number or 0),
        format_optional("{} is up.", event.successor_name),
    )


@describe_value.register
def _describe_combatants_changed(event: turn_orders.CombatantsChanged) -> str:
    return f"{_CHANGE_LABELS[event.change]}: {', '.join(event.names)}."
