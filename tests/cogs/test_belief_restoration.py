"""The buttons that restore a crossed-out belief."""
from tools.sample_data import DISTRESS_CALL_VALUE
from tools.scenarios import end_mission


async def test_recap_rewrite_button_selects_value_of_clicking_member(
    sta_board, gm, player, other_player
):
    for character_name, belief in (("Ilsa", DISTRESS_CALL_VALUE), ("Tovan", "Measure")):
        await gm.run_command("offer", character=character_name, belief=belief, choice="Challenge")
    recap = await end_mission(gm)
    assert len(recap.button_labels) == 3
    assert "Tovan" in (await other_player.click_button(recap, "Rewrite")).modal.title
    assert "Ilsa" in (await player.click_button(recap, "Rewrite")).modal.title
    assert "Nothing of yours" in (await gm.click_button(recap, "Rewrite")).rendered_text
