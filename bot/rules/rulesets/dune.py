"""Dune: Adventures in the Imperium: five Drives, some with a statement."""
from bot.models import Choice, Effect, StatConstraint
from bot.rules.rulesets.schema import (
    BeliefKind,
    MomentumEffect,
    MomentumOption,
    Outcome,
    Ruleset,
    StatGroup,
)

STATEMENT = BeliefKind(
    "statement",
    {
        Choice.COMPLY: Outcome(
            adds_complication=True,
            constraint=StatConstraint.NO_SPEND,
            description="A complication strikes at once, and may stop the action. "
            "The test may use {stat}, with no Determination on it.",
            description_after_roll="A complication strikes at once. "
            "The roll stands, and takes no Determination.",
        ),
        Choice.CHALLENGE: Outcome(
            crosses_out_belief=True,
            constraint=StatConstraint.LAST_USE,
            description="The statement is crossed out. "
            "The test goes ahead as the last use of {stat} until it is recovered.",
            description_after_roll="The statement is crossed out. "
            "The roll stands, as the last use of {stat} until it is recovered.",
        ),
        Choice.REFUSE: Outcome(
            grants_point=False,
            constraint=StatConstraint.FORBIDDEN,
            description="The test must use another Drive, not {stat}.",
            description_after_roll="The roll is vetoed. Roll again with another Drive, not {stat}.",
        ),
    },
)

DUNE = Ruleset(
    key="dune",
    name="Dune",
    colour=0xD9822B,
    mission_noun="adventure",
    crew_noun="party",
    test_noun="test",
    stat_groups=(
        StatGroup(
            "Drive",
            "Drives",
            ("Duty", "Faith", "Justice", "Power", "Truth"),
            example="Duty 8: My House before myself",
        ),
        StatGroup(
            "skill",
            "Skills",
            ("Battle", "Communicate", "Discipline", "Move", "Understand"),
            example="Battle 6, Communicate 5, Move 4",
        ),
    ),
    character_belief_kind=STATEMENT,
    beliefs_label="Drives",
    beliefs_example="Duty 8: My House before myself\nTruth 7: Every ledger hides a knife\nFaith 5",
    belief_noun="Drive statement",
    benefits={
        Effect.SET_DIE: "Automatic 1",
        Effect.REROLL: "Re-roll",
        Effect.DECLARE_TRAIT: "Declaration",
        Effect.EXTRA_ACTION: "Extra Action",
        Effect.USE_TALENT: "Talent",
    },
    momentum_options=(
        MomentumOption("Create, change or remove a trait", 2, effect=MomentumEffect.CHANGE_TRAIT),
        MomentumOption("Add progress", 1, None, MomentumEffect.ADD_PROGRESS),
        MomentumOption("Ask a question", 1, None),
        MomentumOption("+1 harm", 2, None),
        MomentumOption("Create an asset", 2),
        MomentumOption("Move an extra zone", 2),
    ),
    threat_options=(
        MomentumOption("A trait or complication", 2),
        MomentumOption("+1 Difficulty", 2),
        MomentumOption("An enemy House appears", 1),
    ),
    can_free_reroll_repeat=False,
    can_keep_own_turn=True,
    base_progress=2,
    has_stat_beliefs=True,
    min_belief_rating=6,
)
