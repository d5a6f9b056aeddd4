"""/data erase removes the text that a user entered before the migration."""
import re

import pytest

from bot.models.serialization import serialize_value
from tests.cogs.data.helpers import erase_data
from tests.support.databases import read_all_rows
from tests.upgrade.recordings import DISCORD_STATE

SHEET_TABLE_NAMES = {"characters", "beliefs", "belief_history_entries"}


def iterate_strings(data):
    """Yield (text, author id) for each scalar in JSON data. Only user text has an author."""
    if isinstance(data, dict) and "author_id" in data:
        yield from ((data["text"], data["author_id"]), (str(data["author_id"]), None))
    elif isinstance(data, (dict, list)):
        for item in data.values() if isinstance(data, dict) else data:
            yield from iterate_strings(item)
    else:
        yield str(data), None


async def search_database(url, pattern):
    return {
        (table_name, text, author_id)
        for table_name, rows in (await read_all_rows(url)).items()
        for text, author_id in iterate_strings(serialize_value(rows))
        if re.search(pattern, text, re.IGNORECASE)
    }


async def erase_member_data(upgraded_guilds, member_key):
    """Run `/data erase` as the member `member_key` in both guilds."""
    for channel_name in ("lounge", "hall"):
        await erase_data(upgraded_guilds.get_member(channel_name, member_key))


def get_member_pattern(member_key):
    member = DISCORD_STATE["members"][member_key]
    return f"{member['name'][:2]}|{member['id']}"


@pytest.mark.parametrize("member_key", ["ann", "ben", "admin"])
async def test_erase_removes_all_migrated_text_of_user(upgraded_guilds, upgraded_url, member_key):
    pattern = get_member_pattern(member_key)
    assert await search_database(upgraded_url, pattern)
    await erase_member_data(upgraded_guilds, member_key)
    assert await search_database(upgraded_url, pattern) == set()


@pytest.mark.parametrize("member_key", ["gm", "cogm"])
async def test_erase_of_gm_retains_only_text_on_sheets_of_other_users(
    upgraded_guilds, upgraded_url, member_key
):
    pattern = get_member_pattern(member_key)
    await erase_member_data(upgraded_guilds, member_key)
    matches = await search_database(upgraded_url, pattern)
    sheet_texts = {text for table_name, text, _ in matches if table_name in SHEET_TABLE_NAMES}
    assert {text for _, text, _ in matches} == sheet_texts
    for owner_key in ("ann", "ben"):
        await erase_member_data(upgraded_guilds, owner_key)
    assert await search_database(upgraded_url, pattern) == set()
