"""Traits and complications."""
import pytest

from bot.models import Effect, UserText
from bot.models.rolls import TraitScope
from bot.rules import dilemmas, rolls, traits
from bot.rules.traits import Trait
from tests.rules.helpers import GM_ID, close_home_scene, expect_rule_error
from tools.sample_data import DISTRESS_CALL_VALUE


def add_max_traits(holder):
    for number in range(25):
        traits.add_trait(Trait(holder, f"Trait {number}", is_lasting=number % 2 == 0))


def test_complication_persists_until_removed(mission, ilsa):
    ilsa.comply_with_belief(DISTRESS_CALL_VALUE, complication="Hull breach")
    close_home_scene(mission)
    assert ilsa.traits == ["Hull breach"]
    traits.remove_trait(Trait(ilsa.participant, "Hull breach"))
    assert ilsa.traits == []


def test_traits_are_limited_to_twenty_five(ilsa):
    add_max_traits(ilsa.participant)
    with expect_rule_error("limit is 25"):
        traits.add_trait(Trait(ilsa.participant, "One more"))


def test_trait_limit_counts_scene_and_lasting_traits_together(mission, ilsa):
    for number in range(25):
        container = mission if number % 2 else ilsa.scene
        traits.add_trait(Trait(container, f"Trait {number}", is_lasting=container is mission))
    with expect_rule_error("limit is 25"):
        traits.add_trait(Trait(ilsa.scene, "One more"), mission)


def test_complication_ignores_trait_limit(ilsa):
    add_max_traits(ilsa.participant)
    for _ in range(2):
        ilsa.comply_with_belief(DISTRESS_CALL_VALUE, complication="Hull breach")
    assert ilsa.traits.count("Hull breach") == 2 and ilsa.determination == 3


def test_declaration_at_trait_limit_replaces_but_cannot_add_trait(sefa):
    sefa.participant.determination = 3
    add_max_traits(sefa.participant)
    sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Tall", removed_trait="Trait 1")
    with expect_rule_error("limit is 25"):
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Taller")


@pytest.mark.parametrize("is_lasting", [False, True])
def test_duplicate_trait_is_rejected(mission, ilsa, is_lasting):
    traits.add_trait(Trait(ilsa.scene, "Smoke"))
    container, related_container = (mission, ilsa.scene) if is_lasting else (ilsa.scene, mission)
    with expect_rule_error("already a trait"):
        traits.add_trait(Trait(container, "SMOKE", is_lasting), related_container)


def test_naming_removed_complication_does_not_restore_it(ilsa):
    dilemma = ilsa.comply_with_belief(DISTRESS_CALL_VALUE)
    traits.remove_trait(*traits.list_traits(ilsa.participant))
    dilemmas.name_complication(GM_ID, dilemma, "Hull breach")
    assert ilsa.traits == []


def test_trait_with_other_potency_is_duplicate(ilsa):
    traits.add_trait(Trait(ilsa.scene, traits.append_potency(UserText("Smoke"), 2)))
    assert ilsa.scene.traits == ("Smoke (Potency 2)",)
    with expect_rule_error("already a trait"):
        traits.add_trait(Trait(ilsa.scene, UserText("smoke")))


@pytest.mark.parametrize(
    "removed_trait, is_lasting, expected_scope",
    [
        (None, None, TraitScope.SHEET),
        (None, False, TraitScope.SCENE),
        ("Smoke", None, TraitScope.SCENE),
        ("Smoke", True, TraitScope.MISSION),
    ],
)
def test_declaration_stores_trait_in_chosen_scope_until_veto(
    sefa, removed_trait, is_lasting, expected_scope
):
    sefa.scene.traits = (UserText("Smoke"),)
    spend = sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Cover", removed_trait, is_lasting)
    assert sefa.find_trait("Cover").scope is expected_scope
    assert (sefa.find_trait("Smoke") is None) == bool(removed_trait)
    rolls.veto_spend(GM_ID, spend)
    assert (sefa.find_trait("Cover"), sefa.scene.traits) == (None, ("Smoke",))
