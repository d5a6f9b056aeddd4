"""One user's flood is rate limited, and does not affect other users."""
import asyncio

import pytest

from bot.rules import limits
from bot.settings import Settings
from bot.sheets import files
from bot.ui.rate_limiter import RateLimiter
from tests.reliability.helpers import get_result_message, preview_sheet, read_column, set_up_mission
from tests.support.service_user import parse_sheet
from tools.fake_discord import Attachment
from tools.sample_data import ILSA_SHEET

pytestmark = pytest.mark.sqlite_only

ACTIONS_PER_MINUTE = Settings.__fields__["actions_per_minute"].default


async def test_flood_is_limited_to_configured_rate(discord, process, database_url):
    gm, player, other_player = await set_up_mission(discord.add_guild())
    flooding_member = gm.guild.add_member("flooder")
    responses = await asyncio.gather(
        *(flooding_member.run_command("roll", stats="9+3") for _ in range(ACTIONS_PER_MINUTE + 20))
    )
    rejections = [response for response in responses if "Slow down" in response.rendered_text]
    assert len(rejections) == 20 and all(response.is_ephemeral for response in rejections)
    assert f"{ACTIONS_PER_MINUTE} actions in a minute" in rejections[0].rendered_text
    assert len(await read_column(database_url, "rolls", "id")) == ACTIONS_PER_MINUTE
    assert (
        "Ilsa rolls"
        in (await get_result_message(await player.run_command("roll", stats="9+3"))).rendered_text
    )


async def test_autocomplete_flood_does_not_consume_action_rate_limit(
    bot, sta_board, player, other_player
):
    bot.dispatcher.rate_limiter = RateLimiter(5)
    choice_lists = [
        await player.request_autocomplete("character show", "character") for _ in range(6)
    ]
    assert list(map(bool, choice_lists)) == [True] * 5 + [False]
    assert await other_player.request_autocomplete("character show", "character")
    assert "Ilsa rolls" in (await player.run_command("roll", stats="9+3")).rendered_text


@pytest.mark.parametrize(
    "command_name, options",
    [("roll", {"stats": "9+3"}), ("character show", {})],
    ids=["write", "read"],
)
async def test_flood_does_not_delay_other_users(
    sta_board, player, other_player, command_name, options
):
    flood_tasks = [
        asyncio.create_task(player.run_command(command_name, **options)) for _ in range(100)
    ]
    await asyncio.wait(flood_tasks, return_when=asyncio.FIRST_COMPLETED)
    await other_player.run_command(command_name, **options)
    completed_count = sum(task.done() for task in flood_tasks)
    await asyncio.gather(*flood_tasks)
    assert completed_count < 50


async def test_import_flood_does_not_evict_drafts_of_other_users(sta_board, player, guild):
    sheet = parse_sheet(ILSA_SHEET)
    new_player = guild.add_member("cai")
    preview = await preview_sheet(new_player, sheet)
    padded_file = Attachment(
        "ilsa.json", files.serialize_export([sheet]).ljust(limits.MAX_FILE_BYTES)
    )
    for _ in range(6):
        assert (
            "Save" in (await player.run_command("character import", file=padded_file)).button_labels
        )
    assert not (await new_player.click_button(preview, "Save")).is_ephemeral
