"""The GM's veto."""
import pytest

from bot.models import Effect
from bot.rules import missions, pools, rolls, traits
from bot.rules.pools import Payment
from bot.rules.traits import Trait
from tests.rules.helpers import GM_ID, close_home_scene, expect_rule_error, get_faces
from tools.sample_data import DISTRESS_CALL_VALUE, PROMISE_VALUE


def test_roll_veto_refunds_costs_and_removes_momentum(mission, ilsa):
    pools.change_momentum(mission, 2)
    roll = ilsa.roll_dice(
        "10+4",
        1,
        2,
        20,
        difficulty=2,
        bought_count=2,
        payment=Payment.BOTH,
        belief=DISTRESS_CALL_VALUE,
    )
    assert (ilsa.determination, mission.momentum, mission.threat) == (0, 3, 3)
    rolls.veto_roll(GM_ID, roll)
    assert (ilsa.determination, mission.momentum, mission.threat) == (1, 2, 2)


def test_veto_keeps_later_changes(mission, ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 2, difficulty=2, belief=DISTRESS_CALL_VALUE)
    ilsa.comply_with_belief(PROMISE_VALUE, complication="Hull breach")
    tovan.roll_dice("10+4", 1, 1, difficulty=2)
    rolls.veto_roll(GM_ID, roll)
    assert (ilsa.determination, mission.momentum, ilsa.traits) == (2, 2, ["Hull breach"])


def test_refund_is_clamped_to_pool_limits(mission, ilsa):
    pools.change_momentum(mission, 1)
    roll = ilsa.roll_dice("10+4", bought_count=2, payment=Payment.BOTH, belief=DISTRESS_CALL_VALUE)
    ilsa.participant.determination, mission.momentum, mission.threat = 3, 6, 1
    rolls.veto_roll(GM_ID, roll)
    assert (ilsa.determination, mission.momentum, mission.threat) == (3, 6, 0)


def test_veto_applies_net_momentum_change(mission, ilsa):
    pools.change_momentum(mission, 6)
    rolls.veto_roll(GM_ID, ilsa.roll_dice("10+4", 1, 1, 20, 20, difficulty=1, bought_count=2))
    assert mission.momentum == 6


def test_veto_requires_gm_and_applies_once(ilsa):
    roll = ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    veto_cases = [(rolls.veto_roll, roll), (rolls.veto_spend, roll.spends[0])]
    for apply_veto, target in veto_cases:
        with expect_rule_error("GM"):
            apply_veto(ilsa.user_id, target)
    rolls.veto_roll(GM_ID, roll)
    for apply_veto, target in veto_cases:
        with expect_rule_error("already vetoed"):
            apply_veto(GM_ID, target)
    assert ilsa.determination == 1


@pytest.mark.parametrize("end_scene_or_mission", [close_home_scene, missions.end_mission])
def test_veto_is_rejected_after_scene_end(mission, ilsa, end_scene_or_mission):
    roll, spend = ilsa.roll_dice("10+4"), ilsa.spend_point(Effect.SET_DIE, DISTRESS_CALL_VALUE)
    end_scene_or_mission(mission)
    with expect_rule_error("has ended"):
        rolls.veto_roll(GM_ID, roll)
    with expect_rule_error("has ended"):
        rolls.veto_spend(GM_ID, spend)


def test_veto_does_not_reopen_earlier_roll(ilsa, tovan):
    earlier_roll, roll = ilsa.roll_dice("10+4"), ilsa.roll_dice("10+4")
    rolls.veto_roll(GM_ID, roll)
    with expect_rule_error("vetoed"):
        tovan.assist_roll(roll, "10+4", 1)
    for closed_roll in (roll, earlier_roll):
        with expect_rule_error("vetoed|latest roll"):
            ilsa.reroll_dice(closed_roll, {0: 1}, belief=DISTRESS_CALL_VALUE)


def test_set_die_veto_reverts_roll(ilsa):
    roll = ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    rolls.veto_spend(GM_ID, roll.spends[0])
    assert roll.is_vetoed and ilsa.determination == 1


def test_paid_reroll_veto_keeps_roll(mission, ilsa, tovan):
    roll = ilsa.roll_dice("10+4", 2, 20, difficulty=1)
    ilsa.reroll_dice(roll, {1: 19}, talent="Steady Hands")
    ilsa.reroll_dice(roll, {1: 1}, belief=DISTRESS_CALL_VALUE)
    tovan.assist_roll(roll, "10+4", 5)
    rolls.veto_spend(GM_ID, roll.spends[0])
    assert not roll.is_vetoed and get_faces(roll) == [2, 19] and roll.free_reroll_talent
    assert (ilsa.determination, mission.momentum) == (1, 1)


def test_reroll_veto_restores_later_free_reroll(ilsa):
    roll = ilsa.roll_dice("10+4", 19, 20)
    ilsa.reroll_dice(roll, {0: 18}, belief=DISTRESS_CALL_VALUE)
    ilsa.reroll_dice(roll, {0: 17}, talent="Steady Hands")
    rolls.veto_spend(GM_ID, roll.spends[0])
    ilsa.reroll_dice(roll, {1: 2}, talent="Steady Hands")
    assert get_faces(roll) == [19, 2]


def test_talent_veto_removes_borrowed_talent(ilsa):
    rolls.veto_spend(
        GM_ID, ilsa.spend_point(Effect.BORROW_TALENT, DISTRESS_CALL_VALUE, "Quick Study")
    )
    assert (ilsa.participant.borrowed_talents, ilsa.determination) == ((), 1)


@pytest.mark.parametrize("is_lasting", [False, True])
@pytest.mark.parametrize(
    "new_trait, old_trait", [("Tall", None), ("Tall", "Limping"), ("", "Limping")]
)
def test_declaration_veto_restores_traits(sefa, new_trait, old_trait, is_lasting):
    trait = Trait(sefa.participant, "Limping", is_lasting)
    traits.add_trait(trait)
    rolls.veto_spend(
        GM_ID, sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", new_trait, removed_trait=old_trait)
    )
    assert traits.list_traits(sefa.participant) == [trait] and sefa.determination == 1


def test_veto_does_not_duplicate_lasting_trait(sefa):
    trait = Trait(sefa.participant, "Limping", is_lasting=True)
    traits.add_trait(trait)
    spend = sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", removed_trait="Limping")
    traits.add_trait(trait)
    rolls.veto_spend(GM_ID, spend)
    assert sefa.traits == ["Limping"]


def test_roll_veto_keeps_declaration(sefa):
    roll = sefa.roll_dice("duty battle")
    spend = sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Tall")
    rolls.veto_roll(GM_ID, roll)
    assert (sefa.traits, sefa.determination) == (["Tall"], 0)
    rolls.veto_spend(GM_ID, spend)
    assert (sefa.traits, sefa.determination) == ([], 1)


def test_earlier_roll_veto_adds_no_constraint(sefa):
    sefa.challenge_belief("Duty")
    last_use_roll = sefa.roll_dice("duty battle")
    sefa.roll_dice("faith battle")
    rolls.veto_roll(GM_ID, last_use_roll)
    with expect_rule_error("Duty is crossed out"):
        sefa.roll_dice("duty battle")


def test_roll_veto_does_not_restore_requirement(sefa):
    sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Tall")
    rolls.veto_roll(GM_ID, sefa.roll_dice("duty battle"))
    assert sefa.roll_dice("faith battle").stat == "Faith"
