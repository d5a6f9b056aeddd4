"""Text from a private thread or channel, and an NPC's beliefs, as seen by each kind of reader."""
from dataclasses import replace

import pytest

from tests.cogs.data.helpers import get_attachment_content, upload_file
from tests.cogs.helpers import (
    assert_error,
    assert_public,
    delete_and_restore,
    get_response_text,
    submit_button_modal,
)
from tests.cogs.privacy_scenarios import find_markers, write_dune_markers, write_sta_markers
from tests.cogs.text_crawler import crawl_autocomplete, crawl_commands, serialize_message
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, SEFA_SHEET
from tools.scenarios import (
    create_character,
    end_mission,
    join_mission,
    start_dune_mission,
    start_sta_mission,
)


@pytest.fixture
def outsider(other_player):
    """A member with Manage Server, which adds the server's export to the readable sources."""
    return replace(other_player, can_manage_guild=True)


@pytest.fixture
def private_thread(guild):
    return guild.default_channel.add_thread(is_private=True)


def copy_members(channel, *members):
    return [member.copy_to_channel(channel) for member in members]


def assert_no_markers(texts_by_source):
    markers_by_source = {source: find_markers(text) for source, text in texts_by_source.items()}
    assert {source: markers for source, markers in markers_by_source.items() if markers} == {}


def assert_no_posted_markers(channel):
    assert_no_markers({message.text: serialize_message(message) for message in channel.messages})


async def find_readable_markers(member, character_name):
    return find_markers("".join((await crawl_commands(member, character_name)).values()))


async def challenge_value(gm):
    return await gm.run_command(
        "offer",
        character="Ilsa",
        belief="distress",
        situation="marker-situation",
        choice="Challenge",
    )


@pytest.mark.parametrize(
    "start_mission, write_markers, character_name",
    [
        (start_sta_mission, write_sta_markers, "Ilsa"),
        (start_dune_mission, write_dune_markers, "Sefa"),
    ],
    ids=["sta", "dune"],
)
async def test_private_thread_text_is_hidden_in_parent_channel(
    guild, private_thread, gm, player, outsider, start_mission, write_markers, character_name
):
    await start_mission(gm, player, outsider)
    markers = await write_markers(*copy_members(private_thread, gm, player))
    assert "Undone" in await get_response_text(gm, "undo")
    assert_no_markers(await crawl_commands(outsider, character_name))
    assert_no_markers(await crawl_autocomplete(outsider, character_name))
    assert await find_readable_markers(gm, character_name) == markers
    await player.run_command("character show")
    recap = await end_mission(gm)
    assert recap.files and "crossed out" in recap.rendered_text
    assert_no_posted_markers(guild.default_channel)


async def test_private_channel_text_is_hidden_in_other_channel(guild, gm, player, outsider):
    private_gm, private_player = copy_members(guild.add_channel(is_private=True), gm, player)
    board = await private_gm.run_command(
        "mission start",
        title="marker-title",
        objective="marker-objective survey",
        prohibition="marker-prohibition radio",
    )
    await join_mission(private_player, board, ILSA_SHEET)
    await write_sta_markers(private_gm, private_player)
    await private_gm.run_command(
        "offer", character="Ilsa", belief="radio", situation="marker-order", choice="Challenge"
    )
    assert_no_markers(await crawl_commands(outsider, "Ilsa"))
    assert_no_markers(await crawl_autocomplete(outsider, "Ilsa"))
    expected_markers = {"title", "prohibition", "situation", "challenge", "order"}
    for member in (gm, player, outsider.copy_to_channel(private_gm.channel)):
        history_text = await get_response_text(member, "character history", character="Ilsa")
        assert find_markers(history_text) == expected_markers
    await player.run_command("character show")
    await player.run_command("mission leave")
    assert expected_markers <= find_markers((await end_mission(private_gm)).rendered_text)
    assert_no_posted_markers(guild.default_channel)


async def test_private_situation_is_shown_to_author_owner_gms_and_thread_members(
    sta_board, private_thread, gm, player, other_player, admin
):
    await challenge_value(gm.copy_to_channel(private_thread))
    await gm.run_command("mission gm", user=admin)
    for command_name in ("log", "character history"):
        for member in (gm, player, admin, other_player.copy_to_channel(private_thread)):
            response = await member.run_command(command_name, character="Ilsa")
            assert response.is_ephemeral and find_markers(response.text) == {"situation"}
        outsider_text = await get_response_text(other_player, command_name, character="Ilsa")
        assert DISTRESS_CALL_VALUE in outsider_text and not find_markers(outsider_text)
    await admin.run_command("mission gm", user=gm, remove=True)
    assert find_markers(await get_response_text(gm, "log")) == {"situation"}


async def test_public_thread_text_is_shown_in_log_history_and_recap(
    guild, sta_board, gm, other_player
):
    await challenge_value(gm.copy_to_channel(guild.default_channel.add_thread()))
    assert find_markers(await get_response_text(other_player, "log"))
    remote_member = other_player.copy_to_channel(guild.add_channel())
    assert find_markers(
        await get_response_text(remote_member, "character history", character="Ilsa")
    )
    assert find_markers((await end_mission(gm)).rendered_text)


async def test_private_situation_remains_private_after_restore_and_import(
    sta_board, private_thread, gm, player, other_player
):
    async def assert_only_owner_reads_situation():
        assert find_markers(await get_response_text(player, "character history")) == {"situation"}
        outsider_text = await get_response_text(other_player, "character history", character="Ilsa")
        assert DISTRESS_CALL_VALUE in outsider_text and not find_markers(outsider_text)

    await challenge_value(gm.copy_to_channel(private_thread))
    await end_mission(gm)
    assert not find_markers((await delete_and_restore(player)).text)
    await assert_only_owner_reads_situation()
    content = get_attachment_content(await player.run_command("character export"))
    await player.run_command("character delete")
    await player.click_button(await upload_file(player, content), "Save")
    await assert_only_owner_reads_situation()


async def test_directive_add_is_rejected_in_private_thread(sta_board, private_thread, gm):
    thread_gm = gm.copy_to_channel(private_thread)
    response = await thread_gm.run_command("directive add", kind="Objective", text="marker-order")
    assert_error(response, "this place is private")
    assert not find_markers(await get_response_text(gm, "mission status"))


async def test_npc_statements_are_hidden_from_players(guild, dune_board, gm, outsider):
    drives = "Duty 8: marker-duty\nFaith 7: marker-faith\nTruth 6: marker-truth"
    await create_character(gm, {**SEFA_SHEET, "Name": "Vorn", "Drives": drives}, npc=True)
    await gm.run_command("threat", change=20)
    roll = await gm.run_command("roll", stats="duty battle", character="Vorn", determination="Duty")
    assert "Automatic 1, for 3 Threat" in roll.rendered_text
    roll = await gm.run_command("roll", stats="faith move", character="Vorn")
    inputs = {"Dice": ["Die 1"], "Drive statement": ["marker-faith"]}
    assert_public(await submit_button_modal(gm, roll, "Re-roll", inputs))
    assert_public(await gm.run_command("spend", benefit="Auto", belief="Duty", character="Vorn"))
    assert_public(await gm.run_command("offer", character="Vorn", belief="Truth", choice="Comply"))
    assert_public(await gm.run_command("offer", character="Vorn", belief="Faith"))
    assert_no_markers(await crawl_commands(outsider, "Vorn"))
    assert find_markers(await get_response_text(gm, "log")) == {"duty", "faith", "truth"}
    await gm.run_command("undo")
    await end_mission(gm)
    assert_no_posted_markers(guild.default_channel)


async def test_proposed_text_from_private_thread_is_hidden_in_parent_channel(
    guild, dune_board, gm, player, other_player
):
    thread_player = player.copy_to_channel(guild.default_channel.add_thread(is_private=True))
    await gm.run_command("offer", character="Sefa", belief="Truth", choice="Challenge", test="None")
    modal = await thread_player.run_command("drive recover", drive="truth")
    await thread_player.submit_modal(modal, {"New statement": "marker-recovery"})
    request = await thread_player.run_command(
        "drive set", drive="faith", statement="marker-proposal"
    )
    await gm.click_button(request, "Decline")
    assert find_markers("".join((await crawl_commands(other_player, "Sefa")).values())) == set()
