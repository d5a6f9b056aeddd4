"""Star Trek Adventures: Values, and a mission's Directives."""
from fractions import Fraction

from bot.models import Choice, Effect
from bot.rules.rulesets.schema import (
    BeliefKind,
    MomentumEffect,
    MomentumOption,
    Outcome,
    Ruleset,
    StatGroup,
)

VALUE = BeliefKind(
    "Value",
    {
        Choice.COMPLY: Outcome(
            adds_complication=True, description="The Value holds, and brings a complication."
        ),
        Choice.CHALLENGE: Outcome(
            crosses_out_belief=True,
            description="The Value is crossed out, to be rewritten when the mission ends.",
        ),
        Choice.REFUSE: Outcome(grants_point=False, description="Nothing changes."),
    },
)

_CHALLENGE_DIRECTIVE = Outcome(
    description="Disobeying goes on record. The Directive stays in force for everyone."
)
_REFUSE_DIRECTIVE = Outcome(
    grants_point=False, description="This turns down the point, not the orders."
)

OBJECTIVE = BeliefKind(
    "Objective",
    {Choice.CHALLENGE: _CHALLENGE_DIRECTIVE, Choice.REFUSE: _REFUSE_DIRECTIVE},
    requires_situation=True,
)

PROHIBITION = BeliefKind(
    "Prohibition",
    {
        Choice.COMPLY: Outcome(
            adds_complication=True, description="Keeping to orders brings a complication."
        ),
        Choice.CHALLENGE: _CHALLENGE_DIRECTIVE,
        Choice.REFUSE: _REFUSE_DIRECTIVE,
    },
    requires_situation=True,
)

PRIME_DIRECTIVE = "The Prime Directive"

STA = Ruleset(
    key="sta",
    name="Star Trek Adventures",
    colour=0x3D7EDB,
    mission_noun="mission",
    crew_noun="crew",
    test_noun="task",
    stat_groups=(
        StatGroup(
            "attribute",
            "Attributes",
            ("Control", "Daring", "Fitness", "Insight", "Presence", "Reason"),
            example="Control 10, Daring 9, Fitness 8",
        ),
        StatGroup(
            "department",
            "Departments",
            ("Command", "Conn", "Engineering", "Security", "Medicine", "Science"),
            example="Command 2, Security 4, Science 1",
            heading_aliases=("Disciplines",),
        ),
    ),
    character_belief_kind=VALUE,
    beliefs_label="Values",
    beliefs_example="I answer every distress call\nA rule is a promise to strangers",
    belief_noun="Value or Directive",
    benefits={
        Effect.SET_DIE: "Perfect Opportunity",
        Effect.REROLL: "Moment of Inspiration",
        Effect.BORROW_TALENT: "Special Technique",
        Effect.USE_TALENT: "Talent",
    },
    momentum_options=(
        MomentumOption("Create, change or remove a trait", 2, effect=MomentumEffect.CHANGE_TRAIT),
        MomentumOption("Add progress", 2, None, MomentumEffect.ADD_PROGRESS),
        MomentumOption("Ask a question", 1, None),
        MomentumOption("Counterattack", 2, is_for_defender=True),
        MomentumOption("Second action, at +1 Difficulty", 2),
        MomentumOption("Extra minor action", 1),
        MomentumOption("+1 severity", 2, 2),
        MomentumOption("Disarm", 1),
        MomentumOption("Take away a two-handed weapon", 2),
        MomentumOption("Halve the time", 2),
    ),
    threat_options=(
        MomentumOption("A trait or complication", 2),
        MomentumOption("A Minor NPC arrives", 1),
        MomentumOption("A Notable NPC arrives", 2),
    ),
    further_assistant_cost=1,
    has_ships=True,
    does_assist_use_turn=True,
    breakthrough_fractions=(Fraction(1, 2), Fraction(3, 4)),
    directive_kinds=(OBJECTIVE, PROHIBITION),
    standing_directive=(PROHIBITION.name, PRIME_DIRECTIVE),
    is_second_stat_smaller=True,
)
