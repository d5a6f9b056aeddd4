"""Action categories, and their latency targets as multiples of the baseline."""

from typing import NamedTuple

from tools.benchmarks.samples import Sample


class ActionCategory(NamedTuple):
    name: str
    max_latency_ratio: int


GAMEPLAY_CATEGORY = ActionCategory("Gameplay", 7)
AUTOCOMPLETE_CATEGORY = ActionCategory("Autocomplete", 4)
OTHER_CATEGORY = ActionCategory("Other", 50)

_GAMEPLAY_COMMANDS = {
    *("/offer", "/suggest", "/roll", "/spend", "/character show"),
    *("/determination", "/momentum", "/threat", "/task", "/track mark"),
    *("menu Offer Determination", "menu Show sheet"),
}
_GAMEPLAY_COMPONENT_ACTIONS = {
    *("targets", "offer", "answer", "approve", "decline", "withdraw", "complication"),
    *("roll", "reroll", "assist", "difficulty", "veto-roll", "veto-spend", "sheet"),
    *("post-targets", "post-target", "post-offer", "remote"),
    *("task", "roll-task", "roll-with", "withdraw-task", "task-offer"),
    *("oppose", "spend-momentum", "adjust", "reveal"),
    *("round", "end-turn", "add-npc", "pass-turn"),
}


def get_category(sample: Sample) -> ActionCategory:
    verb, _, component_action = sample.action.partition(" ")
    if verb == "autocomplete":
        return AUTOCOMPLETE_CATEGORY
    if verb in ("click", "submit"):
        is_gameplay = component_action in _GAMEPLAY_COMPONENT_ACTIONS
    else:
        is_gameplay = sample.action in _GAMEPLAY_COMMANDS
    return GAMEPLAY_CATEGORY if is_gameplay else OTHER_CATEGORY
