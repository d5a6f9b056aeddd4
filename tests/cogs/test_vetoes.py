"""The order of vetoes, and the veto of an answered dilemma."""
import pytest

from tests.cogs.helpers import assert_error, assert_public, get_response_text, get_sheet_text
from tools.sample_data import DISTRESS_CALL_VALUE

in_both_orders = pytest.mark.parametrize("step", [1, -1], ids=["oldest_first", "newest_first"])


@in_both_orders
async def test_roll_vetoes_restore_momentum_in_any_order(
    sta_board, gm, player, other_player, dice, step
):
    dice.queue_faces(1, 1, 19, 19, 19, 19)
    banking_roll = await player.run_command("roll", stats="daring conn", difficulty=1)
    spending_roll = await other_player.run_command("roll", stats="daring conn", difficulty=1, buy=2)
    assert "Momentum 3 → 0" in spending_roll.rendered_text
    for roll in [banking_roll, spending_roll][::step]:
        assert_public(await gm.click_button(roll, "Veto"))
    assert "Momentum 0/6" in await get_response_text(gm, "momentum")


@in_both_orders
async def test_declaration_vetoes_restore_trait_in_any_order(dune_board, gm, player, step):
    await gm.run_command("determination", character="Sefa", change=1, reason="A gift")
    await gm.run_command("trait add", text="Stranger", character="Sefa", lasting=True)
    original_text = await get_sheet_text(player)
    spends = [
        await player.run_command(
            "spend", benefit="Declaration", belief="Faith", trait=old_trait, detail=new_trait
        )
        for old_trait, new_trait in (("Stranger", "Guest"), ("Guest", "Heir"))
    ]
    for spend in spends[::step]:
        assert_public(await gm.click_button(spend, "Veto"))
    assert await get_sheet_text(player) == original_text


async def test_answer_veto_reverts_only_that_answer_and_allows_new_offer(sta_board, gm, player):
    original_text = await get_sheet_text(player)
    offer = await gm.run_command("offer", character="Ilsa", belief="distress", situation="A trap")
    for choice in ("Challenge", "Comply"):
        await player.click_button(offer, choice)
        await player.run_command("momentum", change=1)
        assert_error(await player.click_button(offer, "Veto"), "Only")
        assert "Determination 2 → 1" in (await gm.click_button(offer, "Veto")).rendered_text
        assert await get_sheet_text(player) == original_text
        offer = await gm.click_button(offer, "Offer again")
        assert offer.notified_mentions == {player.id} and "A trap" in offer.rendered_text
    assert "Momentum 2/6" in await get_response_text(gm, "momentum")
    assert DISTRESS_CALL_VALUE not in await get_response_text(player, "character history")


async def test_answer_veto_is_rejected_after_scene_end(sta_board, gm, player):
    answer = await gm.run_command("offer", character="Ilsa", belief="distress", choice="Challenge")
    await gm.run_command("scene end")
    assert_error(await gm.click_button(answer, "Veto"), "scene has ended")
    assert "crossed out" in await get_sheet_text(player)


async def test_veto_of_refuse_reinstates_roll_that_it_vetoed(dune_board, gm, player, dice):
    dice.queue_faces(2, 3)
    await player.run_command("roll", stats="duty battle", difficulty=1)
    offer = await gm.run_command("offer", character="Sefa", belief="Duty")
    await player.click_button(offer, "Refuse")
    assert_public(await gm.click_button(offer, "Veto"))
    assert "Momentum 1/6" in await get_response_text(gm, "momentum")
