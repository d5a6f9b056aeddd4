"""The demo script for Star Trek Adventures."""

from tools.demo.driver import DemoDriver
from tools.fake_discord import InteractionResponse
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    ILSA_SHEET,
    OBJECTIVE_DIRECTIVE,
    PROHIBITION_DIRECTIVE,
    PROMISE_VALUE,
    TOVAN_SHEET,
)


async def run_sta_demo(driver: DemoDriver) -> InteractionResponse:
    """Run a complete mission, and return the response to Ilsa's `/character history`."""
    gm, ilsa, tovan = driver.gm, driver.first_player, driver.second_player
    driver.print_heading("Star Trek Adventures")
    board = await driver.run_command(
        gm,
        "mission start",
        title="The Silent Relay",
        objective=OBJECTIVE_DIRECTIVE,
        prohibition=PROHIBITION_DIRECTIVE,
    )
    await driver.join_mission(ilsa, board, ILSA_SHEET)
    await driver.join_mission(tovan, board, TOVAN_SHEET)

    driver.print_heading("A dilemma")
    offer = await driver.run_command(
        gm, "offer", character="Ilsa", belief="distress", situation="The beacon is surely a trap."
    )
    await driver.click_button(ilsa, offer, "Challenge")

    driver.print_heading("A roll, and a second chance")
    driver.dice.queue_faces(9, 19, 3, 11)
    roll = await driver.run_command(
        ilsa, "roll", stats="Daring + Security", difficulty=2, focus=True, task="Slip past it"
    )
    modal = await driver.click_button(ilsa, roll, "Re-roll")
    await driver.submit_modal(ilsa, modal, {"Dice": ["Die 2"], "Value": [PROMISE_VALUE]})
    modal = await driver.click_button(tovan, roll, "Assist")
    await driver.submit_modal(tovan, modal, {"Stats": "control conn"})

    await _run_extended_task(driver)

    driver.print_heading("A player's own idea")
    suggestion = await driver.run_command(
        tovan, "suggest", belief="silence", situation="One hail could save them.", choice="Comply"
    )
    resolved_dilemma = await driver.click_button(gm, suggestion, "Approve")
    modal = await driver.click_button(gm, resolved_dilemma, "Name the complication")
    await driver.submit_modal(gm, modal, {"Complication": "Sick with guilt"})
    await driver.run_command(
        tovan, "spend", benefit="Special Technique", belief="engine", detail="Hull-patcher"
    )
    await driver.run_command(gm, "scene end")
    await driver.run_command(gm, "mission status")

    driver.print_heading("The end")
    recap = await driver.end_mission()
    modal = await driver.click_button(ilsa, recap, "Rewrite")
    new_value = f"{DISTRESS_CALL_VALUE} that my crew can survive"
    await driver.submit_modal(ilsa, modal, {"New Value": new_value})
    return await driver.run_command(ilsa, "character history")


async def _run_extended_task(driver: DemoDriver) -> None:
    gm, ilsa, tovan = driver.gm, driver.first_player, driver.second_player
    driver.print_heading("A called roll, and an extended task")
    await driver.run_command(gm, "track add", name="Wake the relay", size=8, difficulty=1)
    call = await driver.run_command(
        gm,
        "task",
        stats="Control + Science",
        character="Tovan",
        description="Find the fault",
        track="relay",
    )
    driver.dice.queue_faces(7, 16)
    await driver.click_button(tovan, call, "Roll")
    driver.dice.queue_faces(12, 5)
    await driver.run_command(
        ilsa, "roll", stats="Daring + Science", task="Jump-start the core", track="relay"
    )
