"""Spend Momentum, and spending overflow with /momentum."""
from tests.cogs.helpers import get_response_text, submit_button_modal
from tests.cogs.play_by_post import wait_until_idle


async def test_momentum_command_spends_overflow_before_pool(bot, sta_board, player, dice):
    await player.run_command("momentum", change=6)
    dice.queue_faces(1, 1)
    roll = await player.run_command("roll", stats="daring sec", difficulty=2)
    assert "2 Momentum did not fit" in roll.rendered_text
    assert "Momentum 6/6" in await get_response_text(player, "momentum", change=-2)
    await wait_until_idle(bot)
    assert "did not fit" not in roll.rendered_text
    assert "Momentum 6 → 4" in await get_response_text(player, "momentum", change=-2)


async def test_bonus_momentum_buys_trait_before_pool(bot, sta_board, player, dice):
    dice.queue_faces(1, 1)
    roll = await player.run_command("roll", stats="daring sec", difficulty=1, bonus_momentum=2)
    inputs = {"Spend": ["remove a trait: 2"], "Detail": "Cover"}
    assert (
        "Momentum 3/6" in (await submit_button_modal(player, roll, "Spend Momentum", inputs)).text
    )
    inputs = {"Spend": ["Something else"], "Amount": "3", "Detail": "A favour"}
    spend = await submit_button_modal(player, roll, "Spend Momentum", inputs)
    assert "Momentum 3 → 0" in spend.rendered_text and "A favour" in spend.rendered_text
    await wait_until_idle(bot)
    assert "Cover" in sta_board.rendered_text


async def test_threat_command_suggests_usual_spends_to_gm(dune_board, gm):
    assert "An enemy House appears: 1" in await get_response_text(gm, "threat")
    assert "enemy House" in repr(await gm.request_autocomplete("threat", "reason"))
