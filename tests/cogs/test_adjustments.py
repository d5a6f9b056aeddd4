"""Adjust, on a roll."""
from tests.cogs.helpers import get_sheet_text, submit_button_modal


async def test_adjustments_rescore_roll_without_new_dice(sta_board, gm, player, dice):
    async def submit_adjustment(member, option_label, **inputs):
        inputs["Adjustment"] = [option_label]
        return (await submit_button_modal(member, roll, "Adjust", inputs)).rendered_text

    dice.queue_faces(4, 20)
    roll = await player.run_command("roll", stats="daring sec", difficulty=3)
    assert "(4, 20): 2 successes, fail" in await submit_adjustment(player, "focus on")
    assert "Threat 4 → 6" in await submit_adjustment(player, "Buy off")
    assert "success at a cost" in await submit_adjustment(gm, "at a cost")
    assert "Spend Momentum" not in roll.button_labels
    await submit_adjustment(gm, "into a trait", Trait="Limping")
    assert "Limping" in await get_sheet_text(player)
