"""/mission, and the buttons on the board and the recap."""
from tests.cogs.helpers import submit_button_modal
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, PROMISE_VALUE, SEFA_SHEET
from tools.scenarios import create_character, end_mission, join_mission


async def test_join_rejects_character_of_other_ruleset(dune_board, admin):
    await create_character(admin, ILSA_SHEET, game="Star Trek Adventures")
    error_response = await admin.run_command("mission join", character="Ilsa")
    assert error_response.is_ephemeral and "this is Dune" in error_response.rendered_text


async def test_mission_end_requires_confirmation_and_posts_recap_with_log(sta_board, gm, player):
    await gm.run_command(
        "offer",
        character="Ilsa",
        belief=DISTRESS_CALL_VALUE,
        situation="A trap",
        choice="Challenge",
    )
    await player.run_command(
        "spend", benefit="Special Technique", belief=PROMISE_VALUE, detail="Lockpick"
    )
    assert (await player.run_command("mission end")).button_labels == []
    recap = await end_mission(gm)
    assert not recap.is_ephemeral and recap.button_labels == ["Rewrite"]
    for expected_text in (
        f"crossed out “{DISTRESS_CALL_VALUE}”",
        "A trap",
        f"Drew on “{PROMISE_VALUE}” for 1 point",
        "Tovan",
    ):
        assert expected_text in recap.rendered_text
    ((filename, log_content),) = recap.files.items()
    assert filename.endswith(".md") and "Determination 1 → 2" in log_content.decode()


async def test_next_mission_retains_crew_and_crossed_out_values(
    sta_board, gm, player, other_player
):
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    await other_player.run_command("mission leave")
    await end_mission(gm)
    board = await gm.run_command("mission start", title="Aftermath")
    assert "●○○ 1/3 **Ilsa**" in board.text and "Tovan" not in board.text
    assert "/value rewrite" in (await player.run_command("help")).message.content
    sheet = await player.run_command("character show")
    rewrite = await submit_button_modal(player, sheet, "Rewrite", {"New Value": "Look first"})
    assert "Look first" in rewrite.rendered_text and "crossed out" not in rewrite.rendered_text


async def test_leave_from_other_channel_posts_in_mission_channel(discord, guild, sta_board, player):
    response = await player.copy_to_channel(guild.add_channel()).run_command("mission leave")
    assert response.is_ephemeral
    await discord.wait_until(
        lambda: "Ilsa leaves" in guild.default_channel.messages[-1].rendered_text
    )


async def test_manage_guild_allows_adding_gm_and_ending_mission_but_no_gm_action(
    sta_board, admin, other_player
):
    assert (await admin.run_command("scene end")).is_ephemeral
    assert "/mission list" in (await admin.run_command("mission end")).rendered_text
    assert not (await admin.run_command("mission gm", user=other_player)).is_ephemeral
    assert not (await other_player.run_command("scene end")).is_ephemeral
    mission_list = await admin.run_command("mission list")
    confirmation = await admin.click_button(mission_list, "End: The Silent Relay")
    assert "is over" in (await admin.click_button(confirmation, "End mission")).rendered_text


async def test_thread_uses_parent_channel_mission(guild, sta_board, player):
    thread = guild.default_channel.add_thread()
    response = await player.copy_to_channel(thread).run_command("momentum", change=1)
    assert "Momentum 1/6" in response.rendered_text


async def test_mission_start_in_thread_inherits_from_previous_thread_mission(
    guild, sta_board, gm, admin
):
    thread = guild.default_channel.add_thread()
    thread_gm = gm.copy_to_channel(thread)
    first_board = await thread_gm.run_command("mission start", title="Aside", game="Dune")
    await join_mission(admin.copy_to_channel(thread), first_board, SEFA_SHEET)
    await end_mission(thread_gm)
    second_board = await thread_gm.run_command("mission start", title="Aside again")
    assert "Dune" in second_board.rendered_text and "Sefa" in second_board.rendered_text
