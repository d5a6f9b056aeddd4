"""Deleting a character or erasing its owner resets nothing that the GM controls."""
import pytest

from bot.service import erasure
from tests.cogs.data.helpers import erase_data, read_rows_by_table
from tests.cogs.helpers import (
    assert_approval_request,
    assert_error,
    assert_public,
    delete_and_restore,
    get_response_text,
    get_sheet_text,
)
from tools.sample_data import FAITH_STATEMENT, ILSA_SHEET, ORRIN_SHEET
from tools.scenarios import join_mission


@pytest.fixture
async def departed_sefa(dune_board, gm, player):
    """Sefa has left with a complication, and with Faith barred."""
    await gm.run_command(
        "offer", character="Sefa", belief="Duty", choice="Comply", complication="Broken arm"
    )
    await gm.run_command("offer", character="Sefa", belief="Faith", choice="Refuse")
    await player.run_command("mission leave")


@pytest.mark.parametrize("should_edit_first", [False, True])
async def test_restored_character_keeps_mission_state(
    departed_sefa, dune_board, gm, player, should_edit_first
):
    if should_edit_first:
        await player.run_command("drive set", drive="Faith", score=12)
    assert "Sefa is restored." in (await delete_and_restore(player)).rendered_text
    if not should_edit_first:
        await player.run_command("drive set", drive="Faith", score=12)
    request = await player.click_button(dune_board, "Join")
    for expected_text in ("Faith 7 → 12", "Broken arm", FAITH_STATEMENT, "check all"):
        assert expected_text in request.rendered_text
    await gm.click_button(request, "Approve")
    assert "Faith 7 → 12" in await get_response_text(gm, "log")
    assert "Broken arm" in await get_sheet_text(player)
    assert_error(await player.run_command("roll", stats="faith battle"), "refused")


async def test_different_character_inherits_complication_visibly(
    departed_sefa, dune_board, gm, player
):
    await player.run_command("character delete")
    request = await join_mission(player, dune_board, {**ORRIN_SHEET, "Name": "Mira"})
    assert "Inherits “Broken arm”" in request.rendered_text
    await gm.click_button(request, "Approve")
    assert "deleted Sefa, with “Broken arm”" in await get_response_text(gm, "log")
    reposted_request = await (await gm.run_command("undo")).wait_for_followup()
    assert "Inherits “Broken arm”" in reposted_request.rendered_text


async def test_vacated_seat_loses_constraints_of_closed_scene(
    departed_sefa, dune_board, gm, player
):
    await delete_and_restore(player)
    await gm.run_command("scene end")
    await gm.click_button(await player.click_button(dune_board, "Join"), "Approve")
    assert_public(await player.run_command("roll", stats="faith battle"))


async def test_erase_removes_details_from_vacated_seat(departed_sefa, service, player):
    await player.run_command("character delete")
    await erase_data(player)
    stored_text = repr(await read_rows_by_table(service))
    for value in ("Broken arm", "Sefa", str(player.id)):
        assert value not in stored_text


@pytest.mark.parametrize("max_batch_bytes", [erasure.MAX_BATCH_BYTES, 1])
@pytest.mark.parametrize("should_delete,should_erase", [(True, False), (False, True), (True, True)])
async def test_undo_reverts_momentum_of_removed_character(
    sta_board, service, dice, gm, player, monkeypatch, should_delete, should_erase, max_batch_bytes
):
    monkeypatch.setattr(erasure, "MAX_BATCH_BYTES", max_batch_bytes)
    await gm.run_command("momentum", change=1)
    dice.queue_faces(5)
    await player.run_command(
        "roll", stats="daring sec", difficulty=1, determination="distress", task="Open the hatch"
    )
    if should_delete:
        await player.run_command("mission leave")
        await player.run_command("character delete")
    if should_erase:
        await erase_data(player)
        stored_text = repr(await read_rows_by_table(service))
        assert not any(value in stored_text for value in ("Ilsa", "hatch", str(player.id)))
    assert "(Momentum 3 → 1)" in await get_response_text(gm, "undo")
    assert "(Momentum 1 → 0)" in await get_response_text(gm, "undo")


@pytest.mark.parametrize("should_delete", [False, True])
async def test_removed_player_requires_approval_after_erase(
    sta_board, service, gm, player, other_player, should_delete
):
    await gm.run_command("mission leave", character="Ilsa")
    if should_delete:
        await player.run_command("character delete")
    await erase_data(player)
    assert str(player.id) not in repr(await read_rows_by_table(service))
    request = await join_mission(player, sta_board, ILSA_SHEET)
    assert_approval_request(request, gm)
    assert "every new player" in request.rendered_text
    await other_player.run_command("mission leave")
    assert "Tovan joins" in (await other_player.click_button(sta_board, "Join")).rendered_text


async def test_erased_player_joins_as_new_player(sta_board, player):
    await player.run_command("mission leave")
    await erase_data(player)
    assert "Ilsa joins" in (await join_mission(player, sta_board, ILSA_SHEET)).rendered_text
