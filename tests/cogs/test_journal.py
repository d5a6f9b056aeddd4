"""/undo and /log."""
import pytest

from bot.models import Mission
from bot.service.actor import Actor
from tests.cogs.helpers import assert_error, edit_sheet, get_response_text
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, SEFA_SHEET


async def test_undo_reverts_in_reverse_order_and_reposts_reopened_offer(sta_board, gm, player):
    offer = await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE)
    await player.click_button(offer, "Challenge")
    await player.run_command("threat", change=1)
    assert (await player.run_command("undo")).is_ephemeral
    assert "Threat 5 → 4" in (await gm.run_command("undo")).rendered_text
    reposted_offer = await (await gm.run_command("undo")).wait_for_followup()
    assert reposted_offer.notified_mentions == {player.id}
    resolution = await player.click_button(reposted_offer, "Comply")
    assert "Determination 1 → 2" in resolution.rendered_text


async def test_log_paginates_and_strikes_through_undone_entries(sta_board, gm, player):
    for index in range(20):
        await player.run_command("threat", change=1, reason=f"Reason {index}")
    await gm.run_command("undo")
    newest_page = await player.run_command("log")
    assert newest_page.is_ephemeral and "Reason 19 (Threat 23 → 24)~~ (undone)" in newest_page.text
    older_page = await player.click_button(newest_page, "Older")
    assert older_page.is_update and "begins" in older_page.rendered_text
    assert older_page.button_labels == ["Newest"]
    assert "Reason" not in (await player.run_command("log", character="Tovan")).rendered_text


async def test_undo_shows_rating_changes_reversed(dune_board, gm, player):
    await player.run_command("roll", stats="duty battle")
    await edit_sheet(player, {"Skills": SEFA_SHEET["Skills"].replace("Battle 6", "Battle 19")})
    await gm.run_command("drive set", character="Sefa", drive="Faith", score=9)
    await gm.click_button(await player.run_command("drive set", drive="Duty", score=3), "Approve")
    assert "Changed back: Duty 3 → 8." in await get_response_text(gm, "undo")
    assert "→" not in await get_response_text(gm, "undo")
    assert "Changed back: Faith 9 → 7." in await get_response_text(gm, "undo")
    assert "Changed back: Battle 19 → 6." in await get_response_text(gm, "undo")


async def test_undo_of_request_shows_applied_changes_reversed(sta_board, gm, player):
    attributes = ILSA_SHEET["Attributes"].replace("Daring 11", "Daring 19")
    await edit_sheet(player, {"Attributes": attributes, "Values": "Look first"})
    undo_text = await get_response_text(gm, "undo")
    assert "Changed back: Daring 19 → 11." in undo_text and "Already" not in undo_text


@pytest.mark.parametrize("pool_name", ["Momentum", "Threat"])
async def test_blocked_undo_names_changed_pool(sta_board, service, gm, pool_name):
    await gm.run_command(pool_name.lower(), change=1)
    statement = Mission.__table__.update().values({pool_name.lower(): 6})
    await service.write(Actor(gm.guild.id), lambda uow: uow.session.execute(statement))
    assert_error(await gm.run_command("undo"), f"{pool_name} has changed since")
