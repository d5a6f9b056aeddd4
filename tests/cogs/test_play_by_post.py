"""One mission in a forum, two public threads and a private one, over a restart."""
from contextlib import asynccontextmanager

from bot.service.game_service import GameService
from bot.storage.database import Database
from bot.ui import board_updater
from tests.cogs.helpers import assert_error, assert_public, get_response_text, get_sheet_text
from tests.cogs.play_by_post import copy_members, send_offer, wait_until_idle
from tests.cogs.privacy_scenarios import find_markers, write_sta_markers
from tests.cogs.text_crawler import crawl_autocomplete, crawl_commands, serialize_message
from tools.in_process_bot import run_bot_in_process
from tools.scenarios import end_mission, start_sta_mission


@asynccontextmanager
async def run_new_bot(discord, database_url, dice):
    """Run a bot that shares only the database file with its predecessor."""
    database = Database(database_url)
    try:
        async with run_bot_in_process(discord, GameService(database, dice)) as bot:
            yield bot
    finally:
        await database.close()


async def assert_no_markers(member):
    texts = await crawl_commands(member, "Ilsa") | await crawl_autocomplete(member, "Ilsa")
    assert {source: text for source, text in texts.items() if find_markers(text)} == {}


async def test_mission_keeps_scenes_separate_and_private_over_restart(
    discord, database_url, dice, error_log, monkeypatch
):
    monkeypatch.setattr(board_updater, "DEBOUNCE_SECONDS", 0.02)
    guild = discord.add_guild()
    gm, ann, ben = guild.add_member("gm", can_manage_guild=True), *map(
        guild.add_member, ("ann", "ben")
    )
    forum = guild.add_forum()
    private_thread = gm.channel.add_thread(is_private=True)
    private_gm, private_ann = copy_members(private_thread, gm, ann)
    channels = {
        "Bridge": gm.channel.add_thread(),
        "Hold": gm.channel.add_thread(),
        "Surface": forum.add_thread(),
        "Caves": forum.add_thread(),
    }
    gms = {title: gm.copy_to_channel(channel) for title, channel in channels.items()}
    rolls = {}

    async with run_new_bot(discord, database_url, dice):
        board = await start_sta_mission(gm, ann, ben)
        assert_public(await gms["Surface"].run_command("mission link", forum=True))
        for title, scene_gm in gms.items():
            assert_public(await scene_gm.run_command("scene start", title=title))
            assert_public(await scene_gm.run_command("trait add", text=f"{title} smoke"))
            rolls[title] = await ben.copy_to_channel(channels[title]).run_command(
                "roll", stats="daring conn"
            )
        await gms["Hold"].run_command("scene conflict")
        offer = await send_offer(gms["Caves"], "Tovan", "Measure")
        assert_public(await private_gm.run_command("scene start", title="marker-title"))
        await write_sta_markers(private_gm, private_ann)

    discord.expire_tokens()
    await channels["Caves"].update_thread(is_archived=True)

    async with run_new_bot(discord, database_url, dice) as bot:
        ended_titles = []
        for title in ("Bridge", "Surface"):
            await gm.click_button(await gms[title].run_command("scene end"), "Keep Momentum")
            ended_titles.append(title)
            await wait_until_idle(bot)
            assert [name for name in channels if f"{name} smoke" not in board.text] == ended_titles
            assert_error(await gm.click_button(rolls[title], "Veto"), "scene has ended")
        assert board.text.count("(conflict)") == 1 and str(private_thread.id) not in board.text
        assert_public(await gm.click_button(rolls["Hold"], "Veto"))
        assert "marker-technique" in await get_sheet_text(private_ann)
        assert {"title", "scene"} <= find_markers(
            await get_response_text(private_ann, "mission status")
        )

        await ben.click_button(await ben.run_command("pending"), "Challenge")
        await ann.click_button(await ann.run_command("pending"), "Comply 1")
        await wait_until_idle(bot)
        assert "Tovan chose: Challenge" in offer.text
        assert "Ilsa chose: Comply" in private_thread.messages[-1].text

        await assert_no_markers(ben.copy_to_channel(channels["Caves"]))
        await gm.run_command("undo")
        await gms["Hold"].run_command("mission status")
        assert (await end_mission(gms["Caves"])).files
        await wait_until_idle(bot)

    markers_by_channel = {
        channel: find_markers("\n".join(map(serialize_message, channel.messages)))
        for channel in guild.channels
    }
    assert markers_by_channel.pop(private_thread) >= {"title", "situation", "task", "scene"}
    assert not any(markers_by_channel.values()), markers_by_channel
