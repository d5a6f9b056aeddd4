"""NPCs, which use Threat instead of Determination and Momentum."""
import pytest

from bot.models import Belief, RequestStatus, Roll
from bot.rules import missions, participants, pools, rolls, spends
from bot.rules.rulesets import DUNE
from tests.rules.helpers import (
    GM_ID,
    OTHER_GM_ID,
    ParticipantDriver,
    create_character,
    create_mission,
    create_random,
    expect_rule_error,
    get_or_open_scene,
    roll_faces,
)
from tools.sample_data import DISTRESS_CALL_VALUE, DUTY_STATEMENT, PROMISE_VALUE


def test_npc_cannot_join_crew(mission, raider):
    assert (mission.crew, mission.threat, raider.determination) == ([], 0, 0)
    with expect_rule_error("needs no joining"):
        participants.join_mission(mission, raider.character)


def test_npc_offer_blocks_drive_in_its_mission_only(dune_mission):
    baron = create_character(
        DUNE, "Baron", {"Duty": 8}, [("Duty", DUTY_STATEMENT)], is_npc=True, owner_id=GM_ID
    )
    first_driver, second_driver = ParticipantDriver(dune_mission, baron), ParticipantDriver(
        create_mission(DUNE), baron
    )
    offer = first_driver.receive_offer("Duty")
    assert second_driver.roll_dice("duty+4").target_number == 12
    second_driver.challenge_belief("Duty")
    assert offer.status is RequestStatus.EXPIRED


def test_npc_dilemma_adds_three_threat(mission, raider):
    raider.refuse_offer(DISTRESS_CALL_VALUE)
    raider.comply_with_belief(DISTRESS_CALL_VALUE, complication="Outflanked")
    raider.challenge_belief(PROMISE_VALUE)
    assert (mission.threat, raider.determination) == (6, 0)
    assert raider.traits == ["Outflanked"] and raider.get_belief(PROMISE_VALUE).is_crossed_out


def test_npc_spend_costs_three_threat(mission, raider):
    pools.change_threat(mission, 5)
    raider.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    assert mission.threat == 2
    with expect_rule_error("costs 3 Threat"):
        raider.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)


def test_directives_do_not_apply_to_npc(raider):
    assert [belief.text for belief in spends.list_applicable_beliefs(raider.participant)] == [
        DISTRESS_CALL_VALUE,
        PROMISE_VALUE,
    ]


@pytest.mark.parametrize("payment", pools.Payment)
def test_npc_roll_pays_and_earns_threat(mission, raider, payment):
    mission.momentum, mission.threat = 4, 9
    raider.roll_dice("10+4", 1, 1, 2, 20, difficulty=1, bought_count=2, payment=payment)
    assert (mission.momentum, mission.threat) == (4, 10)


def test_npc_dice_require_sufficient_threat(raider):
    with expect_rule_error("costs 1 Threat"):
        raider.roll_dice("10+4", bought_count=1)


def test_npc_veto_refunds_threat(mission, raider):
    pools.change_threat(mission, 4)
    rolls.veto_roll(
        GM_ID,
        raider.roll_dice("10+4", 1, 1, difficulty=0, bought_count=1, belief=DISTRESS_CALL_VALUE),
    )
    assert (mission.momentum, mission.threat) == (0, 4)


def test_npc_rejects_determination_correction(raider):
    with expect_rule_error("holds no Determination"):
        pools.correct_determination(raider.participant, 1)


def test_npc_without_sheet_spends_on_free_text_belief(mission, ilsa):
    pools.change_threat(mission, 1)
    roll = roll_faces(
        Roll(mission=mission, scene=get_or_open_scene(mission), ruleset_key="sta", is_npc=True),
        "10+4",
        (19, 20),
        difficulty=1,
    )
    with expect_rule_error("GM"):
        rolls.reroll_dice(ilsa.user_id, roll, [0], create_random(1), Belief(text="Glory"))
    rolls.reroll_dice(GM_ID, roll, [0], create_random(1), Belief(text="Glory"))
    assert mission.threat == 1


def test_npc_is_controlled_by_gm_only(mission, raider):
    roll = raider.roll_dice("10+4")
    missions.add_gm(mission, OTHER_GM_ID)
    missions.remove_gm(mission, GM_ID)
    with expect_rule_error("GM"):
        raider.reroll_dice(roll, {0: 1}, talent="Steady Hands")
