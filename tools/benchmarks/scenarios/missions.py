"""Scenarios for the mission lifecycle, participants, GM commands and guild data."""

from tools.benchmarks.driver import CREW_NAMES, NON_PARTICIPANT_NAME, MissionDriver
from tools.benchmarks.responses import check_response, get_button_argument
from tools.benchmarks.ruleset_inputs import STA_INPUTS
from tools.benchmarks.scenarios.characters import create_character
from tools.benchmarks.scenarios.dilemmas import cross_out_belief
from tools.fake_discord import InteractionResponse, Member
from tools.sample_data import PROHIBITION_DIRECTIVE

MISSION_TITLE = "The Silent Relay"
# A log cursor above every journal entry id, which selects the newest page.
_MAX_LOG_CURSOR = 2**61


async def set_up_mission(driver: MissionDriver) -> None:
    """Start a mission, join every player and create the non-participant character."""
    options = {"game": driver.inputs.name, **driver.inputs.directive_options}
    driver.board = await driver.measure_write(
        driver.gm.run_command("mission start", title=MISSION_TITLE, **options), "[Join]"
    )
    driver.mission_id = int(get_button_argument(driver.board, "join"))
    for player, name in zip(driver.players, CREW_NAMES):
        await join_with_new_character(driver, player, name)
    await create_character(driver, driver.players[-1], NON_PARTICIPANT_NAME)


async def leave_and_rejoin_mission(driver: MissionDriver) -> None:
    oriel, pell = driver.players[3:]
    await _leave_mission(driver, oriel, "Oriel")
    await driver.measure_write(oriel.click_button(driver.board, "Join"), "Oriel", "1/3")
    await _leave_mission(driver, pell, "Pell")
    await driver.measure_autocomplete(pell, "mission join", "character", NON_PARTICIPANT_NAME)
    await driver.measure_write(pell.run_command("mission join", character="Pell"), "Pell", "1/3")
    await _leave_mission(driver, pell, "Pell")
    character_picker = await driver.measure_read(
        pell.click_custom_id(f"joiners:{driver.mission_id}"), "[Pell]", is_ephemeral=True
    )
    await driver.measure_modal(pell.click_button(character_picker, "New character"))
    await driver.measure_write(pell.click_button(character_picker, "Pell"), "Pell", "1/3")


async def administer_mission(driver: MissionDriver) -> None:
    gm, player = driver.gm, driver.players[0]
    for is_active in (True, False):
        # "onflict" matches both "Conflict" and "conflict".
        await driver.measure_write(gm.run_command("scene conflict", active=is_active), "onflict")
    for should_remove in (False, True):
        await driver.measure_write(
            gm.run_command("mission gm", user=player, remove=should_remove), "GM"
        )
    if driver.inputs is STA_INPUTS:
        await _remove_and_add_directive(driver, PROHIBITION_DIRECTIVE)
    for value_limit in (3, 2):
        await driver.measure_write(
            gm.run_command("settings", values=value_limit), f": {value_limit}", is_ephemeral=True
        )
    await driver.measure_read(gm.run_command("settings"), ": 2", variant="show", is_ephemeral=True)
    await driver.measure_read(player.run_command("help"), "/roll", is_ephemeral=True)
    await driver.measure_read(player.click_custom_id(f"board:{driver.mission_id}"), "[Join]")
    await driver.measure_read(
        player.run_command("mission status"), "[Join]", variant="copy", is_ephemeral=True
    )
    await driver.measure_read(
        player.click_custom_id(f"board-copy:{driver.mission_id}"), "[Join]", is_ephemeral=True
    )
    # This is a write, because it stores the id of the new board message.
    driver.board = await driver.measure_write(gm.run_command("mission status"), "[Join]")


async def view_log_and_mission_list(driver: MissionDriver) -> None:
    gm, player, log_text = driver.gm, driver.players[0], "newest first"
    log_page = await driver.measure_read(player.run_command("log"), log_text, is_ephemeral=True)
    custom_id = f"log:{driver.mission_id}:0:{_MAX_LOG_CURSOR}"
    await driver.measure_read(
        player.click_custom_id(custom_id, log_page), log_text, is_ephemeral=True
    )
    await driver.measure_read(
        player.run_command("log", character="Ilsa"),
        log_text,
        variant="one character",
        is_ephemeral=True,
    )
    await driver.measure_read(
        player.run_command("log", since_my_last_action=True),
        MISSION_TITLE,
        variant="since my last action",
        is_ephemeral=True,
    )
    custom_id = f"log-since:{driver.mission_id}:0:{_MAX_LOG_CURSOR}:1"
    await driver.measure_read(
        player.click_custom_id(custom_id, log_page), log_text, is_ephemeral=True
    )
    await driver.measure_read(gm.click_custom_id("missions"), MISSION_TITLE, is_ephemeral=True)
    mission_list = await driver.measure_read(
        gm.run_command("mission list"), MISSION_TITLE, is_ephemeral=True
    )
    await driver.measure_read(
        gm.click_button(mission_list, mission_list.button_labels[0]),
        "[End mission]",
        is_ephemeral=True,
    )


async def tear_down_mission(driver: MissionDriver) -> None:
    """Export the data, end the mission, restore a belief and erase the guild's data."""
    gm, player, inputs = driver.gm, driver.players[0], driver.inputs
    await _skip_blocked_undo(driver)
    await cross_out_belief(driver, "Ilsa", inputs.belief_text)
    for scope in ("Mine", "Server"):
        await export_data(driver, scope)
    recap = await _end_mission(driver)
    await driver.measure_read(gm.click_custom_id(f"recap:{driver.mission_id}"), "Recap")
    await driver.measure_modal(player.click_custom_id(f"mend-mine:{driver.mission_id}"))
    modal = await driver.measure_modal(player.click_button(recap, inputs.restore_label))
    new_text = "Some calls are bait"
    await driver.measure_write(player.submit_modal(modal, {"New": new_text}), new_text)
    await _erase_data(driver, player, "Mine")
    await _erase_data(driver, gm, "Server")


async def join_with_new_character(driver: MissionDriver, player: Member, name: str) -> None:
    modal = await driver.measure_modal(
        player.click_button(driver.board, "Join"), variant="new character"
    )
    sheet = {**driver.inputs.sheet, "Name": name}
    await driver.measure_write(player.submit_modal(modal, sheet), name, "1/3", variant="with join")


async def export_data(driver: MissionDriver, scope: str) -> InteractionResponse:
    interaction = driver.gm.run_command("data export", scope=scope)
    return await driver.measure_read(interaction, "data.json", variant=scope, is_ephemeral=True)


async def _erase_data(driver: MissionDriver, member: Member, scope: str) -> None:
    confirmation = await driver.measure_write(
        member.run_command("data erase", scope=scope), "[Erase]", is_ephemeral=True
    )
    await driver.measure_write(
        member.click_button(confirmation, "Erase"), "Erased", variant=scope, is_ephemeral=True
    )


async def _end_mission(driver: MissionDriver) -> InteractionResponse:
    gm = driver.gm
    confirmation = await driver.measure_read(
        gm.run_command("mission end"), "[End mission]", is_ephemeral=True
    )
    return await driver.measure_write(gm.click_button(confirmation, "End mission"), "Recap", ".md")


async def _leave_mission(driver: MissionDriver, player: Member, character_name: str) -> None:
    await driver.measure_write(player.run_command("mission leave"), character_name)


async def _remove_and_add_directive(driver: MissionDriver, text: str) -> None:
    gm = driver.gm
    await driver.measure_write(gm.run_command("directive remove", directive=text), text)
    await driver.measure_write(gm.run_command("directive add", kind="Prohibition", text=text), text)


async def _skip_blocked_undo(driver: MissionDriver) -> None:
    """Skip the undo of `/mission leave`, which fails once the character joins another mission."""
    gm, player = driver.gm, driver.players[3]
    await driver.measure_write(gm.run_command("mission leave", character="Oriel"), "Oriel")
    gm_in_other_channel = gm.copy_to_channel(driver.guild.add_channel())
    options = {"title": "Second mission", "game": driver.inputs.name}
    other_board = await driver.measure_write(
        gm_in_other_channel.run_command("mission start", **options), "[Join]"
    )
    await driver.measure_write(player.click_button(other_board, "Join"), "Oriel")
    error_response = await gm.run_command("undo")
    check_response(error_response, "[Skip]", is_ephemeral=True)
    await driver.measure_write(gm.click_button(error_response, "Skip"), "/undo")
