"""One scene for each thread of a mission."""
import pytest

from tests.cogs.helpers import assert_error, assert_public, get_response_text, get_sheet_text
from tests.cogs.play_by_post import copy_members, send_offer, wait_until_idle
from tools.sample_data import ILSA_SHEET
from tools.scenarios import create_character


@pytest.fixture
def bridge(gm, player):
    """The GM and the player in a thread."""
    return copy_members(gm.channel.add_thread("bridge"), gm, player)


@pytest.fixture
def cargo_bay(gm, player):
    """The GM and the player in a second thread."""
    return copy_members(gm.channel.add_thread("cargo-bay"), gm, player)


async def test_scene_end_keeps_traits_and_conflict_of_other_thread(dune_board, bridge, cargo_bay):
    (bridge_gm, bridge_player), (cargo_gm, cargo_player) = bridge, cargo_bay
    await bridge_gm.run_command("trait add", text="Smoke")
    await bridge_gm.run_command("scene conflict")
    await cargo_gm.run_command("trait add", text="Dust")
    assert (await cargo_gm.run_command("trait remove", trait="Smoke")).is_ephemeral
    extra_action = {"benefit": "Extra Action", "belief": "Duty"}
    assert_error(await cargo_player.run_command("spend", **extra_action), "conflict")
    assert_public(await cargo_gm.run_command("scene end"))
    board_text = await get_response_text(bridge_player, "mission status")
    assert "Smoke" in board_text and "(conflict)" in board_text and "Dust" not in board_text
    assert_public(await bridge_player.run_command("spend", **extra_action))


async def test_borrowed_talent_lasts_until_its_scene_ends(sta_board, bridge, cargo_bay):
    (bridge_gm, bridge_player), (cargo_gm, _) = bridge, cargo_bay
    await bridge_player.run_command("spend", benefit="special", belief="rule", detail="Lockpick")
    await cargo_gm.run_command("scene start", title="The Hold")
    assert_public(await cargo_gm.run_command("scene end"))
    assert "Lockpick" in await get_sheet_text(bridge_player)
    await bridge_gm.run_command("scene end")
    assert "Lockpick" not in await get_sheet_text(bridge_player)


async def test_reroll_spend_uses_latest_roll_of_its_thread(
    sta_board, player, bridge, cargo_bay, dice
):
    (_, bridge_player), (_, cargo_player) = bridge, cargo_bay
    dice.queue_faces(4, 19, 5, 18, 7)
    await bridge_player.run_command("roll", stats="daring conn")
    await cargo_player.run_command("roll", stats="daring conn")
    reroll_options = {"benefit": "Moment of Inspiration", "belief": "distress"}
    modal = await bridge_player.run_command("spend", **reroll_options)
    assert "(4, 7)" in (await player.submit_modal(modal, {"Dice": ["Die 2"]})).rendered_text


async def test_veto_window_closes_only_with_own_scene(sta_board, gm, bridge, cargo_bay):
    (bridge_gm, bridge_player), (_, cargo_player) = bridge, cargo_bay
    bridge_roll = await bridge_player.run_command("roll", stats="daring conn")
    cargo_roll = await cargo_player.run_command("roll", stats="daring conn")
    assert_public(await bridge_gm.run_command("scene end"))
    assert_error(await gm.click_button(bridge_roll, "Veto"), "scene has ended")
    assert_public(await gm.click_button(cargo_roll, "Veto"))


async def test_drive_constraint_applies_in_every_thread_until_its_scene_ends(
    dune_board, bridge, cargo_bay
):
    (bridge_gm, _), (cargo_gm, cargo_player) = bridge, cargo_bay
    await send_offer(bridge_gm, "Sefa", "Duty", choice="Refuse")
    await cargo_gm.run_command("scene start", title="The Hold")
    assert_public(await cargo_gm.run_command("scene end"))
    assert_error(await cargo_player.run_command("roll", stats="duty battle"), "another Drive")
    await bridge_gm.run_command("scene end")
    assert_public(await cargo_player.run_command("roll", stats="duty battle"))


async def test_unanswered_drive_offer_blocks_roll_in_other_thread(dune_board, bridge, cargo_bay):
    (bridge_gm, _), (_, cargo_player) = bridge, cargo_bay
    await send_offer(bridge_gm, "Sefa", "Duty", test="Next")
    assert_error(await cargo_player.run_command("roll", stats="duty battle"), "Answer it first")


@pytest.mark.parametrize("label, expected_momentum", [("Drop Momentum", 2), ("Keep Momentum", 3)])
async def test_scene_end_prompts_for_momentum_while_others_are_open(
    sta_board, gm, player, bridge, label, expected_momentum
):
    bridge_gm, _ = bridge
    await gm.run_command("trait add", text="Fog")
    await bridge_gm.run_command("scene start", title="The Bridge")
    await gm.run_command("momentum", change=3)
    prompt = await bridge_gm.run_command("scene end")
    assert prompt.is_ephemeral and "1 other scene" in prompt.text
    assert "The Bridge" in assert_public(await gm.click_button(prompt, label)).text
    assert_error(await gm.click_button(prompt, label), "already ended")
    assert f"Momentum {expected_momentum}/6" in await get_response_text(player, "momentum")
    last_end = assert_public(await gm.run_command("scene end"))
    assert f"Momentum {expected_momentum} → {expected_momentum - 1}" in last_end.text


async def test_scene_end_in_only_played_thread_drops_momentum_without_prompt(sta_board, bridge):
    bridge_gm, _ = bridge
    await bridge_gm.run_command("scene start", title="The Bridge")
    await bridge_gm.run_command("momentum", change=3)
    assert "Momentum 3 → 2" in assert_public(await bridge_gm.run_command("scene end")).text


async def test_board_lists_open_scenes_except_private_threads(bot, sta_board, gm, bridge):
    bridge_gm, _ = bridge
    private_gm = gm.copy_to_channel(gm.channel.add_thread(is_private=True))
    await bridge_gm.run_command("scene start", title="The Bridge")
    await private_gm.run_command("scene start", title="The Plot")
    await wait_until_idle(bot)
    assert f"<#{bridge_gm.channel.id}>" in sta_board.text and "The Bridge" in sta_board.text
    assert str(private_gm.channel.id) not in sta_board.text and "The Plot" not in sta_board.text
    await bridge_gm.run_command("scene end")
    await wait_until_idle(bot)
    assert "Open scenes" not in sta_board.text


async def test_mission_start_in_thread_ends_scene_of_parent_mission(
    bot, dune_board, bridge, gm, player
):
    bridge_gm, _ = bridge
    await send_offer(bridge_gm, "Sefa", "Duty", choice="Refuse")
    assert_public(await bridge_gm.run_command("mission start", title="Aside"))
    await wait_until_idle(bot)
    assert "Open scenes" not in dune_board.text
    assert "Scene 1 ends" in await get_response_text(gm, "log")
    assert_public(await player.run_command("roll", stats="duty battle"))


async def test_unanswered_offer_blocks_drive_until_its_scene_ends(dune_board, bridge, cargo_bay):
    (bridge_gm, bridge_player), (_, cargo_player) = bridge, cargo_bay
    offer = await send_offer(bridge_gm, "Sefa", "Duty")
    assert_error(await cargo_player.run_command("roll", stats="duty battle"), "offer on Duty")
    await bridge_gm.run_command("scene end")
    assert_public(await cargo_player.run_command("roll", stats="duty battle"))
    assert_public(await bridge_player.click_button(offer, "Challenge"))


@pytest.mark.parametrize("is_private", [False, True])
async def test_npc_name_is_hidden_outside_private_thread(
    sta_board, gm, player, other_player, is_private
):
    await create_character(gm, {**ILSA_SHEET, "Name": "Varek"}, npc=True)
    thread_gm, thread_player = copy_members(
        gm.channel.add_thread(is_private=is_private), gm, player
    )
    for response in (
        await thread_gm.run_command("roll", stats="daring conn", character="Varek"),
        await thread_player.run_command("roll", stats="daring conn", opposing="Varek"),
        await thread_gm.run_command(
            "spend", character="Varek", benefit="Talent", belief="rule", detail="Bold"
        ),
        await send_offer(thread_gm, "Varek"),
    ):
        assert "Varek" in response.text and "[private]" not in response.rendered_text
    assert "Varek" in await get_response_text(gm, "log")
    assert ("Varek" in await get_response_text(other_player, "log")) is not is_private
    assert ("Varek" in await get_response_text(gm, "undo")) is not is_private


async def test_undo_names_public_channel_of_remote_action(sta_board, bridge, gm):
    bridge_gm, _ = bridge
    private_gm = gm.copy_to_channel(gm.channel.add_thread(is_private=True))
    for member in (bridge_gm, private_gm, gm):
        await member.run_command("threat", change=1)
    assert "That was in" not in (await gm.run_command("undo")).text
    assert "That was in another channel or thread." in (await gm.run_command("undo")).text
    assert f"That was in <#{bridge_gm.channel.id}>." in (await gm.run_command("undo")).text
