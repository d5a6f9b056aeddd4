"""/track, and rolls on a track."""
from tests.cogs.helpers import assert_error, assert_public, get_response_text
from tests.cogs.play_by_post import wait_until_idle
from tests.cogs.text_crawler import crawl_member_text, serialize_public_messages
from tools.scenarios import end_mission

SECRET_NAME = "Sabotage"


async def test_passes_mark_track_on_card_and_board(bot, sta_board, gm, player, dice):
    assert_error(await player.run_command("track add", name="Repairs", size=12), "GM")
    await gm.run_command("track add", name="Repairs", size=12, resistance=1, difficulty=1)
    await gm.run_command("track mark", track="rep", change=3)
    dice.queue_faces(5, 19, 5, 19)
    roll_text = await get_response_text(player, "roll", stats="daring sec", track="rep")
    assert "6/12. Breakthrough!" in roll_text
    await gm.run_command("undo")
    await wait_until_idle(bot)
    assert "▰▰▰▱▱▱▱▱▱▱▱▱ 3/12 **Repairs**" in sta_board.rendered_text
    await gm.run_command("track mark", track="rep", change=6)
    call = await gm.run_command("task", stats="daring sec", character="Ilsa", track="rep")
    assert "12/12. It is complete." in (await player.click_button(call, "Roll")).rendered_text
    await gm.run_command("track remove", track="rep")
    await wait_until_idle(bot)
    assert "Repairs" not in sta_board.rendered_text


async def test_secret_track_is_visible_only_to_gm(bot, discord, sta_board, gm, player, dice):
    addition = await gm.run_command("track add", name=SECRET_NAME, size=9, secret=True)
    assert addition.is_ephemeral
    call = await gm.run_command(
        "task", stats="daring sec", difficulty=0, character="Ilsa", track=SECRET_NAME
    )
    dice.queue_faces(5, 5)
    assert_public(await player.click_button(call, "Roll"))
    await gm.run_command("track mark", track=SECRET_NAME, change=1)
    await gm.run_command("undo")
    followup = await (await gm.run_command("mission status")).wait_for_followup()
    assert followup.is_ephemeral and f"4/9 **{SECRET_NAME}**" in followup.rendered_text
    assert SECRET_NAME in await get_response_text(gm, "log")
    assert SECRET_NAME not in await get_response_text(player, "roll", stats="10+4", track="sab")
    assert SECRET_NAME not in await crawl_member_text(player, "Ilsa")
    await wait_until_idle(bot)
    assert SECRET_NAME not in serialize_public_messages(discord)
    await end_mission(gm)
    await wait_until_idle(bot)
    assert SECRET_NAME not in serialize_public_messages(discord)
