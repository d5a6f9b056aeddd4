"""The benefits that a point of Determination buys."""
import pytest

from bot.models import Effect
from bot.rules import missions, spends, traits
from bot.rules.rulesets import DUNE, STA
from bot.rules.traits import Trait
from tests.rules.helpers import (
    create_mission,
    expect_rule_error,
    get_faces,
    get_score_summary,
    start_conflict,
)
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    OBJECTIVE_DIRECTIVE,
    PROHIBITION_DIRECTIVE,
    PROMISE_VALUE,
)


def test_rulesets_define_their_benefits():
    assert {*STA.benefits.values()} == {
        *("Perfect Opportunity", "Moment of Inspiration", "Special Technique", "Talent")
    }
    assert {*DUNE.benefits.values()} == {
        *("Automatic 1", "Re-roll", "Declaration", "Extra Action", "Talent")
    }


def test_spend_rejects_benefit_of_other_ruleset(ilsa, sefa):
    with expect_rule_error("no such benefit"):
        ilsa.spend_point(Effect.DECLARE_TRAIT, DISTRESS_CALL_VALUE, "Old friend")
    with expect_rule_error("no such benefit"):
        sefa.spend_point(Effect.BORROW_TALENT, "Duty", "Quick Study")


@pytest.mark.parametrize(
    "belief", [DISTRESS_CALL_VALUE, PROMISE_VALUE, OBJECTIVE_DIRECTIVE, PROHIBITION_DIRECTIVE]
)
def test_spend_costs_one_point_on_any_value_or_directive(ilsa, belief):
    ilsa.participant.determination = 3
    [spend] = ilsa.roll_dice("10+4", belief=belief).spends
    assert (ilsa.determination, spend.belief_text) == (2, belief)


def test_spend_requires_determination(ilsa):
    ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    with expect_rule_error("no Determination"):
        ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    assert ilsa.determination == 0


def test_spend_requires_belief(ilsa):
    with expect_rule_error("needs a Value or Directive"):
        ilsa.spend_point(Effect.BORROW_TALENT, detail="Quick Study")


def test_spend_rejects_crossed_out_belief(ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    with expect_rule_error("crossed out"):
        ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    with expect_rule_error("crossed out"):
        ilsa.reroll_dice(ilsa.roll_dice("10+4"), {0: 1}, belief=DISTRESS_CALL_VALUE)
    with expect_rule_error("crossed out"):
        ilsa.spend_point(Effect.BORROW_TALENT, DISTRESS_CALL_VALUE, "Quick Study")


@pytest.mark.parametrize("bought_count, faces", [(0, [1, 20]), (3, [1, 20, 19, 18, 17])])
def test_set_die_replaces_one_die_and_scores_two(ilsa, sefa, bought_count, faces):
    for player, expression, belief in [
        (ilsa, "10+4", DISTRESS_CALL_VALUE),
        (sefa, "duty battle", "Duty"),
    ]:
        roll = player.roll_dice(
            expression,
            20,
            19,
            18,
            17,
            16,
            belief=belief,
            bought_count=bought_count,
            free_count=bought_count,
        )
        assert get_faces(roll) == faces and get_score_summary(roll)[0] == 2


def test_reroll_replaces_selected_dice(ilsa):
    roll = ilsa.roll_dice("10+4", 2, 3, 4, bought_count=1, free_count=1)
    ilsa.reroll_dice(roll, {0: 19, 2: 20}, belief=DISTRESS_CALL_VALUE)
    assert get_faces(roll) == [19, 3, 20] and ilsa.determination == 0
    assert [die.previous_faces for die in roll.dice] == [(2,), (), (4,)]


def test_reroll_accepts_all_dice(sefa):
    roll = sefa.roll_dice("duty battle", 19, 20)
    sefa.reroll_dice(roll, {0: 5, 1: 6}, belief="Duty")
    assert get_faces(roll) == [5, 6] and sefa.determination == 0


def test_roll_accepts_one_dice_spend(ilsa):
    ilsa.participant.determination = 3
    with expect_rule_error("once is the limit"):
        ilsa.reroll_dice(
            ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE), {1: 5}, belief=PROMISE_VALUE
        )
    roll = ilsa.roll_dice("10+4")
    ilsa.reroll_dice(roll, {1: 5}, belief=DISTRESS_CALL_VALUE)
    with expect_rule_error("once is the limit"):
        ilsa.reroll_dice(roll, {1: 5}, belief=PROMISE_VALUE)
    assert ilsa.determination == 1


def test_special_technique_borrows_only_missing_talent(ilsa):
    ilsa.participant.determination = 3
    ilsa.spend_point(Effect.BORROW_TALENT, DISTRESS_CALL_VALUE, "Quick Study")
    for talent in ("steady hands", "quick study"):
        with expect_rule_error("already has"):
            ilsa.spend_point(Effect.BORROW_TALENT, DISTRESS_CALL_VALUE, talent)
    assert spends.list_borrowed_talents(ilsa.participant, ilsa.scene) == ["Quick Study"]
    assert ilsa.determination == 2


def test_talent_spend_requires_no_belief(ilsa, sefa):
    for player in (ilsa, sefa):
        with expect_rule_error("Which talent"):
            player.spend_point(Effect.USE_TALENT)
        assert player.spend_point(Effect.USE_TALENT, detail="Steady Hands").detail == "Steady Hands"
        assert player.determination == 0


def test_dune_spend_requires_tested_drive(sefa):
    for expression in ("faith battle", "power battle"):
        with expect_rule_error("This test uses"):
            sefa.roll_dice(expression, belief="Duty")
        with expect_rule_error("This test uses"):
            sefa.reroll_dice(sefa.roll_dice(expression), {0: 1}, belief="Duty")
    assert sefa.determination == 1


def test_declaration_creates_changes_or_removes_trait(sefa):
    sefa.participant.determination = 3
    sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Knows the steward")
    assert sefa.traits == ["Knows the steward"]
    sefa.spend_point(
        Effect.DECLARE_TRAIT, "Duty", "Raised by the steward", removed_trait="Knows the steward"
    )
    assert sefa.traits == ["Raised by the steward"]
    sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", removed_trait="Raised by the steward")
    assert (sefa.traits, sefa.determination) == ([], 0)


def test_trait_arguments_are_validated_by_effect(sefa):
    traits.add_trait(Trait(sefa.participant, "Limping"))
    with expect_rule_error("What do you declare"):
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty")
    with expect_rule_error("changes no trait"):
        sefa.spend_point(Effect.USE_TALENT, detail="Steady Hands", removed_trait="Limping")


def test_declared_trait_persists_after_mission_end(dune_mission, sefa):
    sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Knows the steward")
    missions.end_mission(dune_mission)
    sefa.join_mission(create_mission(DUNE))
    assert sefa.traits == ["Knows the steward"]


def test_extra_action_requires_conflict(dune_mission, sefa):
    with expect_rule_error("only in a conflict"):
        sefa.spend_point(Effect.EXTRA_ACTION, "Duty")
    start_conflict(dune_mission)
    sefa.spend_point(Effect.EXTRA_ACTION, "Duty")
    assert sefa.determination == 0
