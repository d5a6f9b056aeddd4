"""/character export and /data export."""
import gzip
import json
import re

import pytest

from bot.rules import limits
from bot.service import exports, jobs
from bot.service.actor import Actor
from bot.sheets.files import serialize_export
from bot.sheets.history import SheetHistoryEntry
from tests.cogs.data.helpers import export_sheet, get_attachment_content, import_sheet, upload_file
from tests.sheets.samples import ZOE_SHEET
from tools.sample_data import DISTRESS_CALL_VALUE, OBJECTIVE_DIRECTIVE
from tools.scenarios import create_character, end_mission

NPC_SHEET = {"Name": "Hidden Spy", "Values": "Hidden motive"}
HISTORY_ENTRY = SheetHistoryEntry(
    event_type="complied", belief_name="Value", text=DISTRESS_CALL_VALUE
)
LONG_HISTORY_SHEET = ZOE_SHEET.copy(update={"history": (HISTORY_ENTRY,) * 99})
# Between the compressed and the uncompressed size of the export of LONG_HISTORY_SHEET.
REDUCED_LIMIT_BYTES = 5000


async def export_data(member, scope=None):
    """Run `/data export`, and parse the attachment."""
    response = await member.run_command("data export", scope=scope)
    assert response.is_ephemeral
    return json.loads(get_attachment_content(response))


async def test_character_export_transfers_crossed_out_values_and_history(
    discord, sta_board, gm, player
):
    await gm.run_command(
        "offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge", situation="Trap"
    )
    content = get_attachment_content(await player.run_command("character export"))
    other_guild_member = discord.add_guild().add_member(player.name, user_id=player.id)
    await other_guild_member.click_button(await upload_file(other_guild_member, content), "Save")
    assert "crossed out" in (await other_guild_member.run_command("character show")).rendered_text
    history_text = (await other_guild_member.run_command("character history")).rendered_text
    assert "Trap" in history_text
    assert history_text == (await player.run_command("character history")).rendered_text


async def test_user_export_contains_own_characters_and_actions_of_current_guild(
    discord, sta_board, player
):
    await import_sheet(discord.add_guild().add_member(player.name, user_id=player.id), ZOE_SHEET)
    await player.run_command("momentum", change=1, reason="A lucky break")
    document = await export_data(player)
    assert (document["format"], document["version"]) == ("determination-bot", 1)
    assert document["user_id"] == str(player.id)
    assert [character["name"] for character in document["characters"]] == ["Ilsa"]
    resource_changes = [action["changes"] for action in document["actions"]]
    assert resource_changes == [["Threat 0 → 2"], ["Momentum 0 → 1"]]


async def test_guild_export_contains_missions_and_importable_characters(
    discord, sta_board, admin, player, other_player
):
    await import_sheet(other_player, LONG_HISTORY_SHEET)
    document = await export_data(admin, "Server")
    character_names = [character["name"] for character in document["characters"]]
    assert dict(zip(character_names, document["owner_ids"])) == {
        "Ilsa": str(player.id),
        "Tovan": str(other_player.id),
        ZOE_SHEET.name: str(other_player.id),
    }
    (mission,) = document["missions"]
    assert mission["directives"][0]["wording"] == OBJECTIVE_DIRECTIVE and len(mission["log"]) == 3
    assert ZOE_SHEET.name in document["actions"][0]["text"]

    other_guild_member = discord.add_guild().add_member("ben")
    preview = await upload_file(other_guild_member, json.dumps(document).encode(), name="zoë")
    await other_guild_member.click_button(preview, "Save")
    assert await export_sheet(other_guild_member) == LONG_HISTORY_SHEET


async def test_guild_export_contains_scenes_and_tracks_visible_to_member(sta_board, gm, admin):
    await gm.run_command("scene start", title="The bridge")
    await gm.run_command("scene end")
    private_gm = gm.copy_to_channel(gm.channel.add_thread(is_private=True))
    await private_gm.run_command("scene start", title="Hidden meeting")
    await gm.run_command("track add", name="Repairs", size=8, resistance=1, difficulty=2)
    await gm.run_command("track mark", track="Repairs", change=3)
    await gm.run_command("track add", name="Hidden clock", size=4, secret=True)

    (mission,) = (await export_data(admin, "Server"))["missions"]
    assert "Hidden" not in str(mission)
    assert mission["scenes"][0] == {"number": 1, "title": "The bridge", "open": False}
    numbers = {"progress": 3, "size": 8, "resistance": 1, "difficulty": 2}
    assert mission["tracks"] == [{"name": "Repairs", **numbers, "secret": False}]

    gm.can_manage_guild = True
    (mission,) = (await export_data(gm, "Server"))["missions"]
    assert mission["scenes"][-1]["title"] == "Hidden meeting"
    assert [track["name"] for track in mission["tracks"]] == ["Repairs", "Hidden clock"]


async def test_export_contains_only_own_secret_rolls(sta_board, gm, player, other_player, admin):
    rolls = [(player, {}), (other_player, {}), (gm, {"npc": "Spy"}), (gm, {"character": "Ilsa"})]
    for index, (member, options) in enumerate(rolls):
        await member.run_command(
            "roll", stats="9+4", task=f"Hidden {index}", secret=True, **options
        )
    for member, scope, expected_indexes in [
        (player, None, ["0"]),
        (other_player, None, ["1"]),
        (gm, None, ["2", "3"]),
        (admin, "Server", []),
    ]:
        assert re.findall(r"Hidden (\d)", str(await export_data(member, scope))) == expected_indexes


async def test_guild_export_requires_manage_guild(sta_board, gm):
    error_response = await gm.run_command("data export", scope="Server")
    assert "Manage Server" in error_response.rendered_text and not error_response.files


async def test_export_omits_npc_not_visible_to_member(sta_board, gm, player, other_player, admin):
    await create_character(gm, NPC_SHEET, npc=True)
    await gm.run_command("trait add", text="Hidden wound", character="Spy")
    await gm.run_command("mission gm", user=other_player)
    await other_player.run_command("value add", text="Hidden debt", character="Spy")
    assert "Hidden debt" in str(await export_data(gm))
    await gm.run_command("mission gm", user=other_player, remove=True)

    for member, scope in [(player, None), (other_player, None), (admin, "Server")]:
        assert "Hidden" not in str(await export_data(member, scope))
    error_response = await admin.run_command("character export", character="Spy")
    assert "Hidden" not in error_response.rendered_text


@pytest.mark.parametrize("command_name", ["character export", "data export"])
async def test_export_above_upload_limit_is_compressed_and_importable(
    discord, player, other_player, command_name
):
    await import_sheet(player, LONG_HISTORY_SHEET)
    discord.max_attachment_bytes = REDUCED_LIMIT_BYTES
    ((filename, compressed_content),) = (await player.run_command(command_name)).files.items()
    assert filename.endswith(".json.gz")
    assert len(gzip.decompress(compressed_content)) > REDUCED_LIMIT_BYTES
    await other_player.click_button(await upload_file(other_player, compressed_content), "Save")
    assert await export_sheet(other_player) == LONG_HISTORY_SHEET

    discord.max_attachment_bytes = 50
    assert "hosts the bot" in (await player.run_command(command_name)).rendered_text


async def test_export_above_import_limit_remains_importable(player, monkeypatch):
    await import_sheet(player, LONG_HISTORY_SHEET)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", REDUCED_LIMIT_BYTES)
    assert await export_sheet(player) == LONG_HISTORY_SHEET


@pytest.mark.parametrize("scope", ["Mine", "Server"])
async def test_export_is_independent_of_page_size(sta_board, gm, player, monkeypatch, scope):
    player.can_manage_guild = True
    await import_sheet(player, ZOE_SHEET.copy(update={"history": (HISTORY_ENTRY,) * 4}))
    for _ in range(3):
        await player.run_command("threat", change=1)
    await end_mission(gm)
    await gm.run_command("mission start", title="The sequel")
    expected_document = await export_data(player, scope)
    monkeypatch.setattr(jobs, "PAGE_SIZE", 2)
    monkeypatch.setattr(exports, "MODEL_PAGE_SIZE", 1)
    assert await export_data(player, scope) == expected_document


async def test_command_line_export_equals_user_export(service, guild, sta_board, player):
    await import_sheet(player, LONG_HISTORY_SHEET)
    actor = Actor(guild.id, player.channel.id, player.id)
    export = await service.read(actor, exports.export_user_data)
    document = json.loads(serialize_export(export.sheets, **export.sections))
    assert document == await export_data(player)
