"""Oppose, and the `opposing` option of /roll."""
from bot.service.notifications import QUIET_PERIOD_SECONDS
from tests.cogs.helpers import submit_button_modal
from tests.cogs.play_by_post import advance_clock, wait_until_idle


async def test_defence_reroll_changes_winner_on_both_cards(
    bot, service, dune_board, gm, player, dice
):
    dice.queue_faces(5, 19, 5, 5, 1)
    defence = await player.run_command("roll", stats="duty battle")
    advance_clock(service, QUIET_PERIOD_SECONDS + 1)
    attack = await gm.run_command("roll", stats="Duty 6 + Battle 4", npc="Guard", opposing="sefa")
    assert "Guard wins against Sefa, and gains 1 Threat" in attack.rendered_text
    assert attack.notified_mentions == {player.id}
    await submit_button_modal(player, defence, "Re-roll", {"Dice": ["Die 2"], "Talent": "Bold"})
    await wait_until_idle(bot)
    for card in (attack, defence):
        assert "Sefa wins against Guard, and gains 1 Momentum" in card.rendered_text
        assert "Momentum 1/6 · Threat 4" in card.rendered_text
    assert "Spend Momentum" in defence.button_labels and "Oppose" not in defence.button_labels


async def test_attack_veto_restores_oppose_button(bot, sta_board, gm, player, dice):
    dice.queue_faces(5, 5, 19, 19)
    defence = await player.run_command("roll", stats="daring conn")
    attack = await submit_button_modal(gm, defence, "Oppose", {"Stats": "9+2", "Name": "Guard"})
    assert "Momentum 0 → 2" in attack.rendered_text
    assert "Momentum 2 → 0" in (await gm.click_button(attack, "Veto")).rendered_text
    await wait_until_idle(bot)
    assert "Oppose" in defence.button_labels and "wins" not in defence.rendered_text
