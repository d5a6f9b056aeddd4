"""When a Discord request fails, later interactions succeed and committed actions are posted."""
import asyncio
from contextlib import asynccontextmanager
from math import inf

import pytest

from tests.reliability.helpers import OFFER_OPTIONS, TIMEOUT_SECONDS, read_column
from tools.fake_discord import ResponseTimeoutError
from tools.sample_data import DISTRESS_CALL_VALUE

pytestmark = pytest.mark.sqlite_only

CALLBACK_PATH_PATTERN = "/callback$"


@asynccontextmanager
async def expire_token(discord):
    """Expire the token of the block's interaction. Yield a list of the fallback messages."""
    messages, message_count = [], len(discord.messages)
    discord.inject_fault("POST", CALLBACK_PATH_PATTERN, 404, code=10062)
    with pytest.raises(ResponseTimeoutError):
        yield messages
    await discord.wait_until(lambda: len(discord.messages) > message_count, TIMEOUT_SECONDS)
    messages += list(discord.messages.values())[message_count:]


@pytest.mark.parametrize("status", [429, 500])
async def test_transient_failure_is_retried_and_applies_once(
    discord, sta_board, gm, player, status
):
    offer = await gm.run_command("offer", **OFFER_OPTIONS)
    fault = discord.inject_fault("POST", CALLBACK_PATH_PATTERN, status)
    assert "Determination 1 → 2" in (await player.click_button(offer, "Challenge")).rendered_text
    assert fault.remaining_count == 0
    assert "●●○ 2/3" in (await player.run_command("character show")).rendered_text


async def test_response_applied_despite_http_error_is_not_duplicated(discord, sta_board, gm, bot):
    discord.inject_fault("POST", CALLBACK_PATH_PATTERN, 502, should_apply_request=True)
    offer = await gm.run_command("offer", **OFFER_OPTIONS)
    await bot.dispatcher.close()
    assert gm.channel.messages[-1] is offer.message
    assert discord.api_errors.pop().code == 40060


async def test_persistent_rate_limit_falls_back_to_channel_message(discord, sta_board, gm, player):
    discord.inject_fault("POST", CALLBACK_PATH_PATTERN, 429, count=inf, retry_after_seconds=0.001)
    task = asyncio.create_task(gm.run_command("offer", **OFFER_OPTIONS))
    await discord.wait_until(
        lambda: gm.channel.messages[-1].notified_mentions == {player.id}, TIMEOUT_SECONDS
    )
    assert task.cancel()


async def test_offer_with_expired_token_is_posted(discord, sta_board, gm, player):
    async with expire_token(discord) as messages:
        await gm.run_command("offer", **OFFER_OPTIONS)
    assert messages[0].notified_mentions == {player.id}
    assert (
        "Determination 1 → 2" in (await player.click_button(messages[0], "Challenge")).rendered_text
    )


async def test_answer_with_expired_token_is_posted(discord, sta_board, gm, player):
    offer = await gm.run_command("offer", **OFFER_OPTIONS)
    async with expire_token(discord) as messages:
        await player.click_button(offer, "Challenge")
    assert "Determination 1 → 2" in messages[0].rendered_text
    assert (await player.click_button(offer, "Comply")).is_ephemeral


async def test_secret_result_with_expired_token_is_confirmed_without_content(
    discord, sta_board, gm, database_url
):
    modal = await gm.run_command("character create", name="Varek", npc=True)
    async with expire_token(discord) as messages:
        await gm.submit_modal(modal, {"Values": "Trust nobody"})
    assert "was saved" in messages[0].text and messages[0].notified_mentions == {gm.id}
    assert "Varek" not in messages[0].text and "Trust" not in messages[0].text
    assert "Varek" in await read_column(database_url, "characters", "name")


async def test_error_with_expired_token_is_not_posted(discord, sta_board, player, bot):
    initial_messages = list(player.channel.messages)
    discord.inject_fault("POST", CALLBACK_PATH_PATTERN, 404, code=10062)
    with pytest.raises(ResponseTimeoutError):
        await player.run_command("scene end")
    await bot.dispatcher.close()
    assert player.channel.messages == initial_messages


async def test_followup_with_expired_token_is_posted(discord, sta_board, gm, player):
    suggestion = await player.run_command("suggest", belief="rule", situation="They beg")
    discord.inject_fault("POST", "^/webhooks", 401, code=50027)
    await gm.click_button(suggestion, "Approve")
    await discord.wait_until(
        lambda: gm.channel.messages[-1].notified_mentions == {player.id}, TIMEOUT_SECONDS
    )
    assert "Comply" in gm.channel.messages[-1].button_labels


async def test_missing_embed_permission_falls_back_to_plain_text(sta_board, gm, player):
    gm.channel.can_bot_embed = False
    offer = await gm.run_command("offer", **OFFER_OPTIONS)
    assert DISTRESS_CALL_VALUE in offer.rendered_text and offer.notified_mentions == {player.id}
    assert "allow me to embed links" in offer.rendered_text
    assert "Determination 1 → 2" in (await player.click_button(offer, "Challenge")).rendered_text
    assert "●●○ 2/3" in (await player.run_command("character show")).rendered_text


async def test_rejected_attachment_is_reported(sta_board, player):
    player.channel.can_bot_embed = False
    export = await player.run_command("character export")
    assert export.is_ephemeral and not export.files and "refused the rest" in export.rendered_text


async def test_offer_is_posted_without_token_or_embeds(discord, sta_board, gm, player):
    gm.channel.can_bot_embed = False
    async with expire_token(discord) as messages:
        await gm.run_command("offer", **OFFER_OPTIONS)
    assert messages[0].notified_mentions == {player.id} and "Comply" in messages[0].button_labels


@pytest.mark.parametrize("status, code", [(403, 50013), (400, 50083), (429, 0), (500, 0)])
async def test_board_updates_after_rejected_edit(discord, sta_board, gm, bot, status, code):
    await bot.dispatcher.boards.drain_updates()
    discord.expire_tokens()
    fault = discord.inject_fault("PATCH", "^/channels", status, code)
    await gm.run_command("threat", change=1)
    await discord.wait_until(lambda: fault.remaining_count == 0, TIMEOUT_SECONDS)
    await bot.dispatcher.boards.drain_updates()
    await gm.run_command("threat", change=1)
    await discord.wait_until(lambda: "Threat 6" in sta_board.rendered_text, TIMEOUT_SECONDS)


async def test_mission_status_replaces_deleted_board(discord, sta_board, gm, bot):
    sta_board.mark_deleted()
    assert "Threat 4 → 5" in (await gm.run_command("threat", change=1)).rendered_text
    await bot.dispatcher.boards.drain_updates()
    board = await gm.run_command("mission status")
    await gm.run_command("threat", change=1)
    await discord.wait_until(lambda: "Threat 6" in board.rendered_text, TIMEOUT_SECONDS)


@pytest.mark.parametrize("is_thread", [False, True])
async def test_channel_deletion_releases_crew(discord, sta_board, guild, gm, player, is_thread):
    deleted_channel = guild.add_channel()
    mission_channel = deleted_channel.add_thread() if is_thread else deleted_channel
    await player.run_command("mission leave")
    await gm.copy_to_channel(mission_channel).run_command("mission start", title="Doomed")
    await player.copy_to_channel(mission_channel).run_command("mission join")
    await deleted_channel.delete_channel()
    # Discord sends no event for a deleted channel's threads, so `/mission leave` is required.
    await player.run_command("mission leave")
    assert "Ilsa joins" in (await player.run_command("mission join")).rendered_text


async def test_recap_of_deleted_channel_is_sent_ephemerally_to_gm(sta_board, guild, gm):
    gm = gm.copy_to_channel(guild.add_channel())
    # No event is dispatched, as if the bot had been offline.
    sta_board.channel.is_deleted = True
    prompt = await gm.click_button(await gm.run_command("mission list"), "End: The Silent Relay")
    recap = await (await gm.click_button(prompt, "End mission")).wait_for_followup()
    assert recap.is_ephemeral and "Recap" in recap.rendered_text and recap.files


async def test_mission_continues_after_gm_leaves_guild(
    sta_board, guild, gm, player, other_player, admin
):
    suggestion = await player.run_command(
        "suggest", belief="rule", situation="They beg", choice="Challenge"
    )
    guild.members.remove(gm)
    await admin.run_command("mission gm", user=other_player)
    assert (
        "no longer"
        in (await other_player.run_command("mission gm", user=gm, remove=True)).rendered_text
    )
    assert (
        "Determination 1 → 2"
        in (await other_player.click_button(suggestion, "Approve")).rendered_text
    )


async def test_interaction_during_gateway_outage_applies_once(discord, sta_board, gm, player):
    offer = await gm.run_command("offer", **OFFER_OPTIONS)
    await discord.disconnect_gateway()
    assert "Determination 1 → 2" in (await player.click_button(offer, "Challenge")).rendered_text
    assert "●●○ 2/3" in (await player.run_command("character show")).rendered_text
