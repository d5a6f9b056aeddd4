"""/drive."""
from tools.sample_data import TRUTH_STATEMENT


async def test_drive_set_stores_score_and_statement(dune_board, other_player):
    response = await other_player.run_command(
        "drive set", drive="faith", score=4, statement="Luck is a ledger"
    )
    assert "Faith 4: “Luck is a ledger”" in response.rendered_text


async def test_recovery_during_mission_requires_gm_approval(dune_board, gm, player):
    await gm.run_command("offer", character="Sefa", belief="Duty", choice="Challenge", test="None")
    modal = await player.run_command("drive recover", drive="duty")
    recovery_request = await player.submit_modal(modal, {"New statement": "I choose whom I serve"})
    assert recovery_request.notified_mentions == {gm.id}
    assert (await player.run_command("roll", stats="duty battle")).is_ephemeral
    assert "recovers Duty" in (await gm.click_button(recovery_request, "Approve")).rendered_text
    assert not (await player.run_command("roll", stats="duty battle")).is_ephemeral


async def test_priority_shift_records_removed_and_added_statements(dune_board, gm, player):
    await gm.run_command("offer", character="Sefa", belief="Truth", choice="Challenge", test="None")
    assert "/drive recover" in (await player.run_command("help")).message.content
    modal = await player.run_command("drive recover", drive="truth")
    recovery_request = await player.submit_modal(
        modal, {"How": ["Justice"], "New statement": "Someone pays"}
    )
    assert "New statement for Justice" in recovery_request.rendered_text
    approval = await gm.click_button(recovery_request, "Approve")
    assert "New statement for Justice" in approval.rendered_text
    history_text = (await player.run_command("character history")).rendered_text
    assert f"Let go of “{TRUTH_STATEMENT}”" in history_text
    assert "Truth 6 → 5" in history_text
    assert "Took up “Someone pays” (Justice)" in history_text
