"""Migrated text counts as written in its mission's channel, and an NPC's beliefs are secret."""
import pytest

from bot.events.base import parse_event
from bot.events.descriptions import describe_event
from bot.rules.privacy import Audience
from bot.storage.migration import migrate_database
from tests.cogs.data.helpers import get_attachment_content
from tests.support.databases import execute_sql, read_all_rows

# The title, a Directive and two situations of the mission in #bridge, from Tovan's history.
BRIDGE_TEXTS = ["Gq The Silent Relay", "Gq keep silence", "Cq one hail", "Gq aloud"]
NPC_BELIEF_TEXTS = ["Gq greed", "Gq secret plan", "Gq all is mine", "Gq most is mine"]


@pytest.fixture
def private_channel_names():
    return ["bridge"]


def find_texts(texts, content):
    return [text for text in texts if text in content]


async def read_history(upgraded_guilds, channel_name, member_key):
    member = upgraded_guilds.get_member(channel_name, member_key)
    return (await member.run_command("character history", character="Bq Tovan")).rendered_text


async def test_text_of_private_channel_is_hidden_outside_that_channel(upgraded_guilds):
    history = await read_history(upgraded_guilds, "lounge", "zed")
    assert find_texts(BRIDGE_TEXTS, history) == []
    # Sheet text and the text of the public #archive remain visible.
    assert "Bq engines talk" in history and "Gq Old “Relay”" in history
    for channel_name, member_key in (("bridge", "zed"), ("lounge", "ben"), ("lounge", "gm")):
        history = await read_history(upgraded_guilds, channel_name, member_key)
        assert find_texts(BRIDGE_TEXTS, history) == BRIDGE_TEXTS, (channel_name, member_key)

    # The recorded administrator was a GM of that mission, and is the subject of some entries.
    guild = upgraded_guilds.get_member("lounge", "admin").guild
    admin = guild.add_member("new admin", can_manage_guild=True)
    export = get_attachment_content(await admin.run_command("data export", scope="Server")).decode()
    other_texts = ["Cq darkness", "Gq burned hands", "Bq jury-rig", "Cq never miss", "Gq bribe"]
    assert find_texts([*BRIDGE_TEXTS, *other_texts, *NPC_BELIEF_TEXTS], export) == []
    assert "Gq the ledger" in export


async def delete_released_npcs(url):
    """Delete every NPC as the first release did, which retained their journal entries."""
    npc_ids = "(SELECT id FROM characters WHERE npc)"
    seat_ids = f"(SELECT id FROM seats WHERE character_id IN {npc_ids})"
    await execute_sql(url, f"UPDATE entries SET undo = NULL WHERE character_id IN {npc_ids}")
    for table_name in ("dilemmas", "rolls"):
        await execute_sql(url, f"DELETE FROM {table_name} WHERE seat_id IN {seat_ids}")
    for table_name in ("seats", "beliefs", "milestones"):
        await execute_sql(url, f"DELETE FROM {table_name} WHERE character_id IN {npc_ids}")
    await execute_sql(url, "DELETE FROM characters WHERE npc")


@pytest.mark.parametrize("should_delete_npcs", [False, True])
async def test_npc_beliefs_in_journal_are_hidden_in_every_channel(released_url, should_delete_npcs):
    if should_delete_npcs:
        await delete_released_npcs(released_url)
    await migrate_database(released_url)
    entries = (await read_all_rows(released_url))["journal_entries"]
    events = [parse_event(entry.event_type, entry.payload) for entry in entries]
    assert find_texts(NPC_BELIEF_TEXTS, "\n".join(map(describe_event, events))) == NPC_BELIEF_TEXTS
    audience = Audience(is_channel_public=lambda _channel_id: True)
    public_log = "\n".join(describe_event(event, audience.filter_text) for event in events)
    assert find_texts(NPC_BELIEF_TEXTS, public_log) == []
    assert "Gq bribe" in public_log
