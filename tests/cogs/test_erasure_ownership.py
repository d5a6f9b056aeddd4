"""Erasure and deletion remove all of the user's own data, and none of another user's."""
from tests.cogs.data.helpers import erase_data, read_rows_by_table
from tests.cogs.helpers import delete_and_restore, get_response_text, get_sheet_text
from tools.sample_data import DISTRESS_CALL_VALUE, DUTY_STATEMENT, PROMISE_VALUE
from tools.scenarios import end_mission


async def test_gm_erase_preserves_statement_on_player_sheet(dune_board, gm, player):
    await gm.run_command("drive set", drive="duty", statement="I choose", character="Sefa")
    await erase_data(gm)
    assert "“I choose”" in await get_sheet_text(player)
    history_text = await get_response_text(player, "character history")
    assert "“I choose”" in history_text and DUTY_STATEMENT in history_text


async def test_erase_preserves_imported_history_that_equals_roll_task(
    sta_board, gm, player, other_player
):
    await gm.run_command("offer", character="Ilsa", belief="distress", choice="Challenge")
    await end_mission(gm)
    await delete_and_restore(player)
    await other_player.run_command("roll", stats="9+2", task=DISTRESS_CALL_VALUE)
    await erase_data(other_player)
    assert DISTRESS_CALL_VALUE in await get_response_text(player, "character history")


async def test_undo_reverts_threat_added_by_erased_user(sta_board, gm, other_player):
    for _ in range(3):
        await other_player.run_command("threat", change=100, reason="Spite")
    await erase_data(other_player)
    for expected_change in ("304 → 204", "204 → 104", "104 → 4"):
        undo_text = await get_response_text(gm, "undo")
        assert f"Threat {expected_change}" in undo_text and "Spite" not in undo_text


async def test_character_delete_removes_values_from_all_tables(service, sta_board, player):
    await player.run_command("mission leave")
    await player.run_command("value rewrite", value="rule", text="Look first")
    await player.run_command("character delete")
    stored_text = repr(await read_rows_by_table(service))
    assert "Measure twice" in stored_text
    for value in (DISTRESS_CALL_VALUE, PROMISE_VALUE, "Look first"):
        assert value not in stored_text
