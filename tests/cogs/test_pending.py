"""/pending, and its buttons."""
import pytest

from bot.service.pending import REMINDER_INTERVAL_SECONDS
from tests.cogs.helpers import assert_error, get_sheet_text, submit_button_modal
from tests.cogs.play_by_post import (
    advance_clock,
    copy_members,
    format_link,
    send_offer,
    wait_until_idle,
)
from tools.sample_data import SEFA_SHEET
from tools.scenarios import join_mission


@pytest.fixture
def lobby(guild, gm, player):
    """The GM and the player in a channel that has no mission."""
    return copy_members(guild.add_channel("lobby"), gm, player)


async def click_pending_button(member, label):
    return await member.click_button(await member.run_command("pending"), label)


async def test_pending_lists_own_items_of_all_missions_oldest_first(
    sta_board, service, guild, gm, player, other_player, lobby
):
    _, lobby_player = lobby
    dune_gm = gm.copy_to_channel(guild.add_channel())
    await join_mission(
        player, await dune_gm.run_command("mission start", title="Salt", game="Dune"), SEFA_SHEET
    )
    cards = [await send_offer(dune_gm, "Sefa", "Duty")]
    advance_clock(service, 60)
    cards.append(await send_offer(gm))
    cards.append((await player.run_command("suggest", belief="rule", situation="They beg")).message)
    response = await lobby_player.run_command("pending")
    assert response.is_ephemeral and "Waiting for you: 2. Waiting for others: 1." in response.text
    link_indexes = [response.text.index(format_link(card)) for card in cards]
    assert link_indexes == sorted(link_indexes)
    assert_error(await other_player.run_command("pending"), "Nothing waits for you")


@pytest.mark.parametrize("is_same_channel", [False, True])
async def test_answer_updates_ephemeral_list_and_posts_outcome_at_card(
    bot, sta_board, service, gm, player, lobby, is_same_channel
):
    thread = gm.channel.add_thread(is_private=True)
    offer = await send_offer(gm.copy_to_channel(thread), situation="A trap")
    advance_clock(service, 3600)
    member = player.copy_to_channel(thread) if is_same_channel else lobby[1]
    response = await click_pending_button(member, "Challenge")
    await wait_until_idle(bot)
    assert response.is_ephemeral and response.is_update and "Nothing waits" in response.text
    _, outcome = thread.messages
    assert "A trap" in outcome.text and outcome.notified_mentions == {gm.id}
    assert offer.button_labels == outcome.button_labels == ["Veto"]
    assert lobby[1].channel.messages == []


async def test_suggestion_is_playable_through_pending_alone(bot, sta_board, gm, player, lobby):
    lobby_gm, lobby_player = lobby
    thread = gm.channel.add_thread()
    await player.copy_to_channel(thread).run_command("suggest", belief="rule", situation="They beg")
    for member, label, pinged_member in (
        (lobby_gm, "Approve", player),
        (lobby_player, "Comply", gm),
    ):
        assert (await click_pending_button(member, label)).is_ephemeral
        await wait_until_idle(bot)
        assert thread.messages[-1].notified_mentions == {pinged_member.id}
    response = await submit_button_modal(
        lobby_gm,
        await lobby_gm.run_command("pending"),
        "Name the complication",
        {"Complication": "Exposed"},
    )
    await wait_until_idle(bot)
    assert response.is_ephemeral and "Nothing waits" in response.text
    assert "Exposed" in thread.messages[-1].text and "Exposed" in await get_sheet_text(player)
    assert {label for message in thread.messages for label in message.button_labels} == {"Veto"}
    assert lobby_gm.channel.messages == []


async def test_sheet_change_is_approvable_from_pending(bot, sta_board, gm, player, lobby):
    await player.run_command("roll", stats="daring conn")
    request = await player.run_command("value rewrite", value="rule", text="Trust the crew")
    pending_list = await lobby[0].run_command("pending")
    assert "Trust the crew" in pending_list.text
    assert (await gm.click_button(pending_list, "Approve")).is_ephemeral
    await wait_until_idle(bot)
    assert request.button_labels == [] and "Trust the crew" in await get_sheet_text(player)


async def test_outdated_pending_button_changes_nothing(sta_board, gm, player, lobby):
    offer = await send_offer(gm)
    pending_list = await lobby[1].run_command("pending")
    await gm.click_button(offer, "Withdraw")
    assert (await player.click_button(pending_list, "Challenge")).is_ephemeral
    assert "1/3" in await get_sheet_text(player)


@pytest.mark.parametrize("cause", ["hidden_channel", "unjoined_thread", "locked_thread"])
async def test_pending_shows_only_link_where_bot_cannot_post(sta_board, guild, gm, lobby, cause):
    if cause == "hidden_channel":
        channel = guild.add_channel(is_private=True, can_bot_access=False)
        await gm.copy_to_channel(channel).run_command("mission link")
    else:
        channel = gm.channel.add_thread(is_private=True, can_bot_access=cause == "locked_thread")
    offer = await send_offer(gm.copy_to_channel(channel))
    if cause == "locked_thread":
        await channel.update_thread(is_locked=True)
    for member in lobby:
        response = await member.run_command("pending")
        assert format_link(offer) in response.text and response.button_labels == []


async def test_remind_pings_player_at_card_once_a_day(bot, sta_board, service, gm, player, lobby):
    lobby_gm, lobby_player = lobby
    await send_offer(gm)
    assert "Remind" not in (await lobby_player.run_command("pending")).button_labels
    outdated_list = await lobby_gm.run_command("pending")
    advance_clock(service, 0)
    response = await click_pending_button(lobby_gm, "Remind")
    await wait_until_idle(bot)
    reminder = gm.channel.messages[-1]
    assert response.is_ephemeral and response.button_labels == ["Withdraw"]
    assert "A reminder" in reminder.text and reminder.notified_mentions == {player.id}
    advance_clock(service, REMINDER_INTERVAL_SECONDS - 1)
    assert_error(await gm.click_button(outdated_list, "Remind"), "24 hours")
    await send_offer(gm, "Tovan", "Measure")
    assert (await lobby_gm.run_command("pending")).button_labels == [
        "Withdraw 1",
        "Remind 2",
        "Withdraw 2",
    ]
    advance_clock(service, 1)
    assert "Remind 1" in (await lobby_gm.run_command("pending")).button_labels


async def test_open_call_from_deleted_private_thread_hides_description_from_player(
    discord, sta_board, gm, player
):
    thread = gm.channel.add_thread(is_private=True)
    await gm.copy_to_channel(thread).run_command("task", stats="daring conn", description="marker")
    await gm.copy_to_channel(thread).run_command("trait add", text="Fog")
    await thread.delete_channel()
    await discord.wait_until(lambda: "Called rolls" in sta_board.text)
    assert "Task: [private]" in (await player.run_command("pending")).rendered_text
    assert "marker" in (await gm.run_command("pending")).text
