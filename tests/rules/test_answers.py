"""Vetoing an answered dilemma, and abandoning the test that it constrains."""
import pytest

from bot.models import Choice, Effect, RequestStatus, StatConstraint, TestScope, UserText
from bot.rules import answers, beliefs, dilemmas, rolls
from tests.rules.helpers import GM_ID, close_home_scene, expect_rule_error, get_constraints
from tools.sample_data import PROMISE_VALUE


@pytest.mark.parametrize("choice", Choice)
@pytest.mark.parametrize("determination", [1, 3])
def test_veto_reverts_point_and_price(sefa, choice, determination):
    sefa.participant.determination = determination
    dilemma = sefa.receive_offer("Duty", choice=choice)
    answers.veto_answer(GM_ID, dilemma)
    assert (dilemma.status, sefa.determination) == (RequestStatus.VETOED, determination)
    assert sefa.traits == []
    assert sefa.roll_dice("duty battle", belief="Duty").dice[0].is_set


def test_veto_of_npc_answer_removes_threat(mission, raider):
    answers.veto_answer(GM_ID, raider.comply_with_belief(PROMISE_VALUE))
    assert mission.threat == 0


def test_veto_requires_gm_and_answer_in_current_scene(mission, ilsa):
    dilemma = ilsa.receive_offer(PROMISE_VALUE)
    with expect_rule_error("waiting for the player"):
        answers.veto_answer(GM_ID, dilemma)
    ilsa.answer_dilemma(dilemma, Choice.REFUSE)
    with expect_rule_error("GM"):
        answers.veto_answer(ilsa.user_id, dilemma)
    answers.veto_answer(GM_ID, dilemma)
    with expect_rule_error("has vetoed"):
        answers.veto_answer(GM_ID, dilemma)
    dilemma = ilsa.challenge_belief(PROMISE_VALUE)
    close_home_scene(mission)
    with expect_rule_error("scene has ended"):
        answers.veto_answer(GM_ID, dilemma)


def test_veto_is_rejected_after_rewrite(ilsa):
    dilemma = ilsa.challenge_belief(PROMISE_VALUE)
    beliefs.rewrite_belief(GM_ID, ilsa.character, ilsa.get_belief(PROMISE_VALUE), "New")
    with expect_rule_error("changed since"):
        answers.veto_answer(GM_ID, dilemma)


@pytest.mark.parametrize("test_scope", [TestScope.NEXT, TestScope.LAST])
def test_veto_allows_determination_on_constrained_roll(sefa, test_scope):
    roll = sefa.roll_dice("duty battle")
    dilemma = sefa.comply_with_belief("Duty", test_scope=test_scope)
    if test_scope is TestScope.NEXT:
        roll = sefa.roll_dice("duty battle")
    answers.veto_answer(GM_ID, dilemma)
    sefa.reroll_dice(roll, {0: 1}, belief="Duty")
    assert sefa.determination == 0


@pytest.mark.parametrize("test_scope", TestScope)
def test_veto_keeps_constraint_of_later_answer(sefa, test_scope):
    sefa.roll_dice("duty battle")
    earlier_dilemma = sefa.comply_with_belief("Duty", test_scope=test_scope)
    sefa.roll_dice("duty battle")
    sefa.comply_with_belief("Duty")
    answers.veto_answer(GM_ID, earlier_dilemma)
    assert get_constraints(sefa.participant) == {"Duty": StatConstraint.NO_SPEND}


@pytest.mark.parametrize("choice", [Choice.COMPLY, Choice.REFUSE])
def test_veto_keeps_roll_constraint_of_other_answer(sefa, choice):
    other_dilemma = sefa.receive_offer("Duty", choice=choice)
    sefa.roll_dice("duty battle" if choice is Choice.COMPLY else "faith battle")
    roll = sefa.roll_dice("duty battle")
    sefa.comply_with_belief("Duty", test_scope=TestScope.LAST)
    answers.veto_answer(GM_ID, other_dilemma)
    assert get_constraints(roll) == {"Duty": StatConstraint.NO_SPEND}


def test_veto_removes_complication_with_text_of_earlier_removed_one(sefa):
    sefa.comply_with_belief("Duty", complication="Limping")
    sefa.spend_point(Effect.DECLARE_TRAIT, "Faith", removed_trait="Limping")
    answers.veto_answer(GM_ID, sefa.comply_with_belief("Truth", complication="Limping"))
    assert sefa.traits == []


def test_declaration_veto_restores_complication_named_after_removal(sefa):
    dilemma = sefa.comply_with_belief("Duty")
    spend = sefa.spend_point(Effect.DECLARE_TRAIT, "Faith", removed_trait=sefa.traits[0])
    dilemmas.name_complication(GM_ID, dilemma, UserText("Limping"))
    rolls.veto_spend(GM_ID, spend)
    assert sefa.traits == ["Limping"]


@pytest.mark.parametrize("choice", Choice)
def test_abandonment_removes_only_constraint(sefa, choice):
    dilemma = sefa.receive_offer("Duty", choice=choice)
    determination = sefa.determination
    with expect_rule_error("GM"):
        answers.abandon_test(sefa.user_id, dilemma)
    answers.abandon_test(GM_ID, dilemma)
    assert (get_constraints(sefa.participant), sefa.determination) == ({}, determination)
    assert sefa.get_belief("Duty").is_crossed_out is (choice is Choice.CHALLENGE)
    with expect_rule_error("already over"):
        answers.abandon_test(GM_ID, dilemma)


@pytest.mark.parametrize("test_scope", [TestScope.LAST, TestScope.NONE])
def test_abandonment_rejects_answer_without_pending_test(sefa, test_scope):
    sefa.roll_dice("duty battle")
    dilemma = sefa.comply_with_belief("Duty", test_scope=test_scope)
    sefa.comply_with_belief("Duty")
    with expect_rule_error("already over"):
        answers.abandon_test(GM_ID, dilemma)
