"""Called rolls."""

from bot.models import RequestStatus, TestScope
from bot.rules import limits, task_calls
from bot.rules.rolls import RollOptions
from tests.rules.helpers import (
    GM_ID,
    close_home_scene,
    create_random,
    create_track,
    expect_rule_error,
)
from tools.sample_data import DISTRESS_CALL_VALUE


def create_call(player, expression):
    return task_calls.create_call(GM_ID, player.mission, player.participant, expression)


def roll_call(player, call, first_operand=None, belief=None):
    roll, random = player.create_roll(), create_random(5, 5)
    target = task_calls.get_target(call, player.participant, first_operand or call.first_operand)
    task_calls.roll_call(call, roll, target, RollOptions(), random, player.get_belief(belief))
    return roll


def test_called_roll_uses_terms_of_call_and_resolves_it(mission, ilsa):
    call = create_call(ilsa, "daring security")
    call.difficulty, call.complication_threshold, call.track = 1, 18, create_track(mission, 12)
    roll = roll_call(ilsa, call)
    assert (roll.target_number, roll.difficulty, roll.complication_threshold) == (15, 1, 18)
    assert (call.status, call.track.progress) == (RequestStatus.RESOLVED, 4)
    with expect_rule_error("shows what is open"):
        roll_call(ilsa, call)


def test_call_for_character_rejects_other_character(ilsa, tovan):
    with expect_rule_error("not Tovan's to make"):
        roll_call(tovan, create_call(ilsa, "daring conn"))


def test_open_call_is_taken_by_any_crew_member(mission, ilsa, tovan):
    call = task_calls.create_call(GM_ID, mission, None, "daring conn")
    assert task_calls.list_eligible_participants(tovan.user_id, call) == [tovan.participant]
    assert task_calls.list_eligible_participants(GM_ID, call) == mission.crew
    roll_call(tovan, call)
    assert call.participant is tovan.participant


def test_call_rejects_npc_and_excess_count(ilsa, tovan, raider):
    with expect_rule_error("is an NPC"):
        create_call(raider, "daring conn")
    for _ in range(limits.MAX_PENDING_TASK_CALLS):
        create_call(ilsa, "daring conn")
    with expect_rule_error("which is the limit"):
        create_call(tovan, "daring conn")


def test_dune_skill_call_offers_usable_drives(sefa):
    sefa.challenge_belief("Truth", test_scope=TestScope.NONE)
    call = create_call(sefa, "battle")
    operands = task_calls.list_first_operands(call, sefa.participant)
    assert operands == ["Duty", "Faith", "Justice", "Power"]
    beliefs = task_calls.list_supporting_beliefs(call, sefa.participant)
    assert [belief.stat for belief in beliefs] == ["Duty", "Faith"]
    assert roll_call(sefa, call, "Faith", belief="Faith").dice[0].is_set


def test_open_offer_blocks_called_roll(sefa):
    call = create_call(sefa, "battle")
    sefa.receive_offer("Duty", task_call=call)
    with expect_rule_error("Answer it first"):
        roll_call(sefa, call, "Faith")


def test_refusal_on_call_constrains_only_that_roll(sefa):
    call = create_call(sefa, "duty battle")
    sefa.refuse_offer("Duty", task_call=call)
    assert sefa.roll_dice("duty move").stat == "Duty"
    with expect_rule_error("cannot use Duty"):
        roll_call(sefa, call)
    assert roll_call(sefa, call, "Faith").stat == "Faith"


def test_challenge_on_call_permits_last_use_after_scene_end(dune_mission, sefa):
    call = create_call(sefa, "duty battle")
    sefa.challenge_belief("Duty", task_call=call)
    close_home_scene(dune_mission)
    assert task_calls.list_supporting_beliefs(call, sefa.participant) == []
    assert roll_call(sefa, call).stat == "Duty"


def test_withdrawal_requires_gm_and_closes_offer(ilsa):
    call = create_call(ilsa, "daring conn")
    dilemma = ilsa.receive_offer(DISTRESS_CALL_VALUE, task_call=call)
    with expect_rule_error("GM"):
        task_calls.withdraw_call(ilsa.user_id, call)
    task_calls.withdraw_call(GM_ID, call)
    assert call.status is dilemma.status is RequestStatus.WITHDRAWN


def test_call_expires_when_character_leaves(ilsa):
    call = create_call(ilsa, "daring conn")
    ilsa.leave_mission()
    assert call.status is RequestStatus.EXPIRED
