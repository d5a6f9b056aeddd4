"""A veto's card states which part of the veto was not applied."""
from tests.cogs.helpers import get_response_text


async def spend_point(player, detail):
    return await player.run_command("spend", benefit="Talent", detail=detail)


async def test_spend_veto_reports_refund_offset_by_earlier_veto(sta_board, gm, player):
    answer = await gm.run_command("offer", character="Ilsa", belief="distress", choice="Challenge")
    await spend_point(player, "Bold")
    await spend_point(player, "Cautious")
    await gm.click_button(answer, "Veto")
    assert "1 Determination is not taken back: it was already spent" in answer.rendered_text
    assert "Its point" not in answer.rendered_text
    await gm.run_command("determination", character="Ilsa", change=1, reason="A gift")
    spend = await spend_point(player, "Tough")
    await gm.click_button(spend, "Veto")
    assert "1 Determination is not returned: an earlier veto" in spend.rendered_text
    assert "cost returned" not in spend.rendered_text


async def test_spend_veto_reports_refund_above_maximum(sta_board, gm, player):
    spend = await spend_point(player, "Bold")
    await gm.run_command("determination", character="Ilsa", change=3, reason="A gift")
    await gm.click_button(spend, "Veto")
    assert "1 Determination is not returned: it would go over the limit" in spend.rendered_text


async def test_roll_veto_reports_partial_momentum_refund(sta_board, gm, player, dice):
    dice.queue_faces(1, 19, 19, 19, 19, 19)
    banking_roll = await player.run_command("roll", stats="daring conn", difficulty=1)
    await player.run_command("momentum", change=-1)
    await gm.click_button(banking_roll, "Veto")
    assert "1 Momentum is not taken back: it was already spent" in banking_roll.rendered_text
    await player.run_command("momentum", change=3)
    spending_roll = await player.run_command("roll", stats="daring conn", difficulty=1, buy=2)
    await gm.click_button(spending_roll, "Veto")
    assert "1 Momentum is not returned: an earlier veto" in spending_roll.rendered_text
    assert "given back" not in spending_roll.rendered_text
    assert "Momentum 2/6" in await get_response_text(gm, "momentum")
