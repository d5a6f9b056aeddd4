"""Cards and boards in archived and locked threads."""
import pytest

from tests.cogs.helpers import assert_error, assert_public, get_sheet_text, submit_button_modal
from tests.cogs.play_by_post import advance_clock, send_offer, wait_until_idle


@pytest.fixture
def thread(gm):
    return gm.channel.add_thread()


@pytest.fixture
async def offer(discord, bot, sta_board, service, gm, thread):
    """A day-old card in `thread`."""
    offer = await send_offer(gm.copy_to_channel(thread))
    await wait_until_idle(bot)
    discord.expire_tokens()
    advance_clock(service, 24 * 60 * 60)
    return offer


async def test_answer_in_archived_thread_reopens_it_and_updates_card(
    bot, offer, thread, gm, player
):
    await thread.update_thread(is_archived=True)
    outcome = assert_public(await player.click_button(offer, "Challenge"))
    await wait_until_idle(bot)
    assert not thread.is_archived and "Ilsa chose: Challenge" in offer.text
    assert thread.messages == [offer, outcome.message] and outcome.notified_mentions == {gm.id}


async def test_modal_submission_after_archiving_posts_result(bot, sta_board, thread, gm, player):
    roll = await player.copy_to_channel(thread).run_command("roll", stats="daring conn")
    await thread.update_thread(is_archived=True)
    assert_public(
        await submit_button_modal(gm, roll, "Assist", {"Stats": "9+2", "Name": "The ship"})
    )
    await wait_until_idle(bot)
    assert "The ship" in roll.text


async def test_answer_in_locked_archived_thread_is_rejected_until_reopened(offer, thread, player):
    await thread.update_thread(is_archived=True, is_locked=True)
    assert_error(await player.click_button(offer, "Challenge"), "locked, so nothing changed")
    await thread.update_thread()
    assert "Determination 1 → 2" in (await player.click_button(offer, "Challenge")).text


@pytest.mark.parametrize("is_private", [False, True])
async def test_pending_answer_reopens_archived_thread(bot, sta_board, gm, player, is_private):
    thread = gm.channel.add_thread(is_private=is_private)
    offer = await send_offer(gm.copy_to_channel(thread))
    await thread.update_thread(is_archived=True)
    await player.click_button(await player.run_command("pending"), "Challenge")
    await wait_until_idle(bot)
    assert not thread.is_archived and "Ilsa chose: Challenge" in offer.text


async def test_pending_answer_is_rejected_for_locked_archived_thread(offer, thread, player):
    pending_list = await player.run_command("pending")
    await thread.update_thread(is_archived=True, is_locked=True)
    assert_error(await player.click_button(pending_list, "Challenge"), "can't post")
    assert "1/3" in await get_sheet_text(player)
    assert (await player.run_command("pending")).button_labels == []


@pytest.mark.parametrize("trigger", ["command", "moderator"])
async def test_board_is_updated_when_its_thread_reopens(
    discord, bot, sta_board, thread, gm, player, trigger
):
    thread_player = player.copy_to_channel(thread)
    board = (await gm.copy_to_channel(thread).run_command("mission status")).message
    await thread.update_thread(is_archived=True, is_locked=trigger == "moderator")
    await player.run_command("momentum", change=2)
    await wait_until_idle(bot)
    assert "Momentum 0/6" in board.text
    if trigger == "command":
        await thread_player.run_command("roll", stats="daring conn")
    else:
        await thread.update_thread()
    assert await discord.wait_until(lambda: "Momentum 2/6" in board.text)


@pytest.mark.parametrize("trigger", ["undo", "offer_again"])
async def test_repost_reopens_archived_thread(bot, offer, thread, gm, player, trigger):
    await player.click_button(offer, "Challenge")
    if trigger == "offer_again":
        await gm.click_button(offer, "Veto")
    await wait_until_idle(bot)
    await thread.update_thread(is_archived=True)
    await (gm.run_command("undo") if trigger == "undo" else gm.click_custom_id(offer.custom_ids[0]))
    await wait_until_idle(bot)
    assert thread.messages[-1] is not offer and "Comply" in thread.messages[-1].button_labels


async def test_copy_of_card_in_archived_private_thread_has_buttons(bot, sta_board, gm, player):
    thread = gm.channel.add_thread(is_private=True)
    offer = await send_offer(gm.copy_to_channel(thread), situation="A trap")
    await wait_until_idle(bot)
    await thread.update_thread(is_archived=True)
    await player.click_button(await player.click_button(sta_board, "Open 1: Ilsa"), "Challenge")
    await wait_until_idle(bot)
    assert "Ilsa chose: Challenge" in offer.text
