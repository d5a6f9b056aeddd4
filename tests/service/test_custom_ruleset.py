"""A ruleset that is defined only in this module works without any change to shared code."""
import pytest

from bot.models import Choice, Effect
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import RULESETS
from bot.rules.rulesets.schema import BeliefKind, Outcome, Ruleset, StatGroup
from bot.service import dilemmas, mission_start, rolls, spends
from tests.rules.helpers import expect_rule_error, get_score_summary
from tests.support.service_user import create_participant_loader

CUSTOM_RULESET = Ruleset(
    key="lanterns",
    name="Lanterns",
    colour=0x888888,
    mission_noun="vigil",
    crew_noun="watch",
    test_noun="trial",
    belief_noun="Oath",
    stat_groups=(
        StatGroup("humour", "Humours", ("Grit", "Wit"), example="Grit 9"),
        StatGroup("craft", "Crafts", ("Lore", "Stealth"), example="Lore 3"),
    ),
    character_belief_kind=BeliefKind(
        "Oath",
        # No built-in ruleset combines these two consequences.
        {Choice.CHALLENGE: Outcome(adds_complication=True, crosses_out_belief=True)},
    ),
    beliefs_label="Oaths",
    beliefs_example="Keep the light",
    benefits={Effect.SET_DIE: "Steady Flame", Effect.DECLARE_TRAIT: "Old Tale"},
)
WREN_SHEET = {"Name": "Wren", "Oaths": "Keep the light\nOwe nobody", "Humours": "Grit 9, Wit 7"}


@pytest.fixture(autouse=True)
async def custom_mission(monkeypatch, gm, player):
    """A running mission of CUSTOM_RULESET, in which `player` plays Wren."""
    monkeypatch.setitem(RULESETS, CUSTOM_RULESET.key, CUSTOM_RULESET)
    await gm.write(mission_start.start_mission, "The Long Night", CUSTOM_RULESET)
    await player.join_with_new_character(WREN_SHEET, CUSTOM_RULESET)


async def test_dilemma_applies_custom_outcomes(gm, player):
    offer = await gm.offer_dilemma("Wren", "light", complication="In the dark")
    with expect_rule_error("On this Oath"):
        await player.write(dilemmas.answer_dilemma, offer.id, Choice.COMPLY)
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.CHALLENGE)
    participant = await player.get_participant("Wren")
    assert (participant.determination, participant.traits) == (2, ("In the dark",))
    sheet = await player.get_sheet("Wren")
    assert [belief.is_crossed_out for belief in sheet.beliefs] == [True, False]


async def test_spend_uses_custom_benefit_name(gm, player):
    trait = "Born in the lighthouse"
    load_participant = create_participant_loader(None)
    await player.write(spends.spend_determination, load_participant, "old tale", "owe", trait)
    assert (await player.get_sheet("Wren")).traits == (trait,)
    assert await player.get_determination("Wren") == 0
    assert "Wren uses Old Tale" in (await gm.get_log_texts())[-1]


async def test_roll_uses_custom_stats_and_rejects_undefined_benefit(player, dice):
    roll = await player.write(rolls.make_roll, "wit+3")
    with expect_rule_error("Lanterns has no such benefit"):
        await player.write(rolls.reroll_dice, roll.id, [0], "light", None)
    dice.queue_faces(12)
    options = RollOptions(difficulty=2)
    roll = await player.write(rolls.make_roll, "grit+3", options, belief_query="light")
    assert get_score_summary(roll) == (3, True, 1, 0)
