"""The modal that rewrites or recovers a crossed-out belief."""
from bot.models import Belief, Character
from bot.rules import limits, recoveries
from bot.rules.matching import Option
from bot.rules.rulesets import get_ruleset
from bot.ui import custom_ids
from bot.ui.payloads import NO_SELECTION, ModalSpec, SelectField, TextField

TEXT_KEY = "text"
RAISED_STAT_KEY = "raised_stat"


def build_restore_modal(character: Character, belief: Belief) -> ModalSpec:
    custom_id = custom_ids.RestoreBelief(belief.id)
    text_field = TextField(
        TEXT_KEY,
        f"New {belief.kind}",
        f"Was: {belief.text}",
        max_length=limits.BELIEF_TEXT.max_length,
    )
    if belief.stat is None:
        text_field.placeholder = "What is true now?"
        return ModalSpec(f"How has {character.name} changed?", custom_id, [text_field])
    text_field.is_required = False
    options = _list_recovery_options(character, belief.stat)
    method_field = SelectField(RAISED_STAT_KEY, "How", options, default_values=[NO_SELECTION])
    return ModalSpec(f"Recover {belief.stat}", custom_id, [method_field, text_field])


def _list_recovery_options(character: Character, stat: str) -> list[Option]:
    rating = character.ratings.get(stat, 0)
    options = [Option("Write a new statement, and keep the score", NO_SELECTION)]
    for raised_stat in recoveries.list_raisable_stats(character, stat):
        label = f"Shift priorities: {stat} to {rating - 1}, {raised_stat} to {rating}"
        is_at_minimum = rating == get_ruleset(character).min_belief_rating
        if is_at_minimum and not character.find_belief(raised_stat):
            label += f", with a statement for {raised_stat}"
        options.append(Option(label, raised_stat))
    return options
