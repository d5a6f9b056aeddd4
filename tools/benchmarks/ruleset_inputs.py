"""The option values, modal inputs and labels that differ between rulesets."""

from collections.abc import Mapping
from dataclasses import dataclass

from tools import sample_data


@dataclass(frozen=True)
class RulesetInputs:
    name: str
    short_name: str
    sheet: Mapping[str, str]
    # Modal inputs that change the ratings in `sheet`.
    edited_ratings: Mapping[str, str]
    # Options of `/mission start`, each of which adds one Directive.
    directive_options: Mapping[str, str]
    # The label of a modal's belief select menu.
    belief_label: str
    belief_text: str
    stats: str
    benefit: str
    set_die_benefit: str
    reroll_benefit: str
    # The label of the recap button that restores a crossed-out belief.
    restore_label: str


STA_INPUTS = RulesetInputs(
    name="Star Trek Adventures",
    short_name="STA",
    sheet=sample_data.ILSA_SHEET,
    edited_ratings={
        "Departments": "Command 2, Conn 3, Engineering 1, Security 4, Medicine 2, Science 4"
    },
    directive_options={
        "objective": sample_data.OBJECTIVE_DIRECTIVE,
        "prohibition": sample_data.PROHIBITION_DIRECTIVE,
    },
    belief_label="Value",
    belief_text=sample_data.DISTRESS_CALL_VALUE,
    stats="Daring + Security",
    benefit="Special Technique",
    set_die_benefit="Perfect Opportunity",
    reroll_benefit="Moment of Inspiration",
    restore_label="Rewrite",
)
DUNE_INPUTS = RulesetInputs(
    name="Dune",
    short_name="Dune",
    sheet=sample_data.SEFA_SHEET,
    edited_ratings={"Skills": "Battle 6, Communicate 4, Discipline 5, Move 7, Understand 4"},
    directive_options={},
    belief_label="Drive",
    belief_text=sample_data.DUTY_STATEMENT,
    stats="Duty + Battle",
    benefit="Declaration",
    set_die_benefit="Automatic 1",
    reroll_benefit="Re-roll",
    restore_label="Recover",
)
ALL_RULESET_INPUTS = (STA_INPUTS, DUNE_INPUTS)
