"""Vetoing and repeating answered dilemmas, and abandoning their tests, with undo."""
import pytest

from bot import models
from bot.models import Choice, RequestStatus
from bot.service import dilemmas, pools, rolls
from tests.rules.helpers import expect_rule_error

pytestmark = pytest.mark.usefixtures("dune_mission")


@pytest.mark.parametrize("choice", Choice)
async def test_veto_removes_history_entry_and_allows_repeated_offer(gm, player, choice):
    dilemma = await gm.offer_dilemma("Sefa", "Duty", choice=choice)
    with expect_rule_error("already been"):
        await gm.write(dilemmas.repeat_offer, dilemma.id)
    await gm.verify_undo(lambda: gm.write(dilemmas.veto_answer, dilemma.id))
    participant = await player.get_participant("Sefa")
    assert (participant.determination, participant.traits) == (1, ())
    assert (participant.stat_constraints, await player.get_history("Sefa")) == ((), [])
    offer = await gm.verify_undo(lambda: gm.write(dilemmas.repeat_offer, dilemma.id))
    assert (offer.status, offer.situation) == (RequestStatus.AWAITING_ANSWER, dilemma.situation)


async def test_abandonment_ends_last_use(gm, player):
    dilemma = await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    await gm.verify_undo(lambda: gm.write(dilemmas.abandon_test, dilemma.id))
    with expect_rule_error("Duty is crossed out"):
        await player.write(rolls.make_roll, "duty battle")


async def test_default_scope_is_last_only_directly_after_roll_on_drive(gm, player):
    await player.write(rolls.make_roll, "faith battle")
    await gm.write(pools.change_threat, 1)
    assert (await gm.offer_dilemma("Sefa", "Faith")).test_scope is models.TestScope.NEXT
    await player.write(rolls.make_roll, "duty battle")
    dilemma = await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    with expect_rule_error("Duty is crossed out"):
        await player.write(rolls.make_roll, "duty battle")
    await gm.write(dilemmas.veto_answer, dilemma.id)
    offer = await gm.write(dilemmas.repeat_offer, dilemma.id)
    assert dilemma.test_scope is offer.test_scope is models.TestScope.LAST
