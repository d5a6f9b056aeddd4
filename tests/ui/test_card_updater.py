"""Posted cards are edited when another interaction changes the row that they display."""
import pytest

from bot.ui import card_registry
from bot.ui.card_updater import MAX_EDITED_COPIES, CardUpdater
from tests.cogs.helpers import submit_button_modal
from tests.support.databases import read_all_rows
from tools.scenarios import end_mission

STAT_PAIR = "Daring + Security"
UNDONE_TEXT = "This was undone or deleted, and no longer counts."


@pytest.fixture
def drain_updates(bot):
    return lambda: bot.dispatcher.cards.drain_updates()


async def replace_updater(bot):
    """Close the updater and create another, as a restart does."""
    dispatcher = bot.dispatcher
    await dispatcher.cards.close()
    dispatcher.cards = CardUpdater(dispatcher.editor, dispatcher.service, dispatcher.actors)


async def test_undo_of_roll_removes_its_dice_and_buttons(sta_board, gm, player, drain_updates):
    roll = await player.run_command("roll", stats=STAT_PAIR)
    await gm.run_command("undo")
    await drain_updates()
    assert (roll.rendered_text, roll.button_labels) == (UNDONE_TEXT, [])


async def test_undo_of_answer_restores_answer_buttons(sta_board, gm, player, drain_updates):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    expected_labels = offer.button_labels
    await player.click_button(offer, "Challenge")
    await gm.run_command("undo")
    await drain_updates()
    assert offer.button_labels == expected_labels


async def test_clicked_card_is_not_edited_again(sta_board, gm, player, drain_updates):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    await player.click_button(offer, "Challenge")
    await drain_updates()
    assert offer.message.edit_count == 1


async def test_consecutive_clicks_cause_no_further_edit(sta_board, gm, player, drain_updates):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    await player.click_button(offer, "Challenge")
    await player.run_command("threat")
    await gm.click_button(offer, "Veto")
    await drain_updates()
    assert offer.message.edit_count == 2


async def test_click_during_pending_edit_is_not_overwritten(
    sta_board, discord, gm, player, drain_updates
):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    (custom_id,) = (text for text in offer.message.custom_ids if text.endswith("Refuse"))
    await player.click_button(offer, "Challenge")
    with discord.delay_request("PATCH", f"/messages/{offer.message.id}") as delay:
        await gm.run_command("undo")
        await discord.wait_until(lambda: delay.has_received_request)
        await player.click_custom_id(custom_id, offer)
        await player.run_command("threat")
    await drain_updates()
    assert "refuses" in offer.rendered_text


async def test_veto_of_roll_updates_card_of_its_spend(sta_board, gm, player, drain_updates):
    spend = await player.run_command("spend", benefit="Perfect", belief="distress")
    roll = await player.run_command("roll", stats=STAT_PAIR)
    await drain_updates()
    assert spend.button_labels == ["Veto"]
    await gm.click_button(roll, "Veto")
    await drain_updates()
    assert "Vetoed" in spend.rendered_text and spend.button_labels == []


async def test_veto_of_spend_updates_card_of_its_roll(dune_board, gm, player, drain_updates):
    roll = await player.run_command("roll", stats="Duty + Move")
    spend = await player.run_command("spend", benefit="Declaration", belief="Duty", detail="Ally")
    await drain_updates()
    assert "Declaration" in roll.rendered_text
    await gm.click_button(spend, "Veto")
    await drain_updates()
    assert "Declaration" not in roll.rendered_text


async def test_reroll_by_command_updates_original_roll(sta_board, player, dice, drain_updates):
    dice.queue_faces(19, 18, 3)
    roll = await player.run_command("roll", stats=STAT_PAIR)
    modal = await player.run_command("spend", benefit="Inspiration", belief="distress")
    await player.submit_modal(modal, {"Dice": ["Die 1"]})
    await drain_updates()
    assert "(3, 18)" in roll.rendered_text


async def test_rewrite_updates_recap_and_sheet(sta_board, gm, player, drain_updates):
    await gm.run_command("offer", character="Ilsa", belief="distress", choice="Challenge")
    recap = await end_mission(gm)
    sheet = await player.run_command("character show")
    await submit_button_modal(player, recap, "Rewrite", {"New Value": "I choose my calls"})
    await drain_updates()
    for card in (recap, sheet):
        assert "I choose my calls" in card.rendered_text and "Rewrite" not in card.button_labels
    assert recap.files


async def test_rewrite_closes_open_offer(sta_board, gm, drain_updates):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    await gm.run_command("value rewrite", character="Ilsa", value="distress", text="Anew")
    await drain_updates()
    assert "has lapsed" in offer.rendered_text and offer.button_labels == []


async def test_each_copy_shows_only_text_of_its_own_channel(sta_board, gm, player, drain_updates):
    thread = gm.channel.add_thread(is_private=True)
    thread_gm = gm.copy_to_channel(thread)
    offer = await thread_gm.run_command("offer", character="Ilsa", belief="rule", choice="Comply")
    board = await player.run_command("mission status")
    public_copy = await player.click_button(board, "Open 1: Ilsa")
    await submit_button_modal(thread_gm, offer, "Name the complication", {"Comp": "Zq secret"})
    await drain_updates()
    assert "Zq secret" in offer.rendered_text
    assert "[private]" in public_copy.rendered_text and "Zq" not in public_copy.rendered_text


async def test_only_newest_copies_are_edited(sta_board, gm, player, drain_updates):
    offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    board = await player.run_command("mission status")
    copies = [await player.click_button(board, "Open 1: Ilsa") for _ in range(MAX_EDITED_COPIES)]
    await gm.run_command("undo")
    await drain_updates()
    assert [copy.rendered_text for copy in copies] == [UNDONE_TEXT] * MAX_EDITED_COPIES
    assert offer.message.edit_count == 0


async def test_replaced_suggestion_is_no_longer_edited(sta_board, gm, player, drain_updates):
    suggestion = await player.run_command("suggest", belief="distress", situation="A call")
    offer = await (await gm.click_button(suggestion, "Approve")).wait_for_followup()
    await player.click_button(offer, "Refuse")
    await drain_updates()
    assert "The offer is below" in suggestion.rendered_text


async def test_card_is_edited_after_restart_and_token_expiry(
    sta_board, discord, bot, gm, player, drain_updates
):
    roll = await player.run_command("roll", stats=STAT_PAIR)
    await player.run_command("threat")
    await replace_updater(bot)
    discord.expire_tokens()
    await gm.run_command("undo")
    await drain_updates()
    assert roll.rendered_text == UNDONE_TEXT


async def test_save_deletes_locations_older_than_retention(
    sta_board, bot, service, database_url, player
):
    for timestamp in (0, card_registry.RETENTION_SECONDS + 1):
        service.clock = lambda timestamp=timestamp: timestamp
        roll = await player.run_command("roll", stats=STAT_PAIR)
        await player.run_command("threat")
        await replace_updater(bot)
    (row,) = (await read_all_rows(database_url))["card_messages"]
    assert row.message_id == roll.message.id
