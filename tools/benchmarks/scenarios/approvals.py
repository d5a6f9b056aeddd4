"""Scenarios for the join and sheet requests that a GM approves."""

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.ruleset_inputs import STA_INPUTS
from tools.benchmarks.scenarios.dilemmas import end_scene, send_offer


async def request_to_join(driver: MissionDriver) -> None:
    gm, player = driver.gm, driver.players[3]
    await driver.measure_write(
        gm.run_command("mission leave", character="Oriel"), "Oriel", variant="by the GM"
    )
    request = await driver.measure_write(
        player.click_button(driver.board, "Join"), "[Approve]", variant="request"
    )
    assert request.message, "a join request must be a message"
    request_id = request.message.custom_ids[0].rpartition(":")[2]
    await driver.measure_read(gm.click_custom_id(f"approval:{request_id}"), "[Approve]")
    await driver.measure_write(gm.click_button(request, "Approve"), "Oriel joins", variant="join")


async def request_sheet_change(driver: MissionDriver) -> None:
    gm, player, belief_text = driver.gm, driver.players[0], driver.inputs.belief_text
    # An owner needs approval only after the character has acted.
    await driver.measure_write(
        send_offer(driver, "Ilsa", belief_text, choice="Refuse"), "Refuse", variant="with Refuse"
    )
    await end_scene(driver)
    new_text = "Ask twice"
    if driver.inputs is STA_INPUTS:
        interaction = player.run_command("value rewrite", value=belief_text, text=new_text)
    else:
        interaction = player.run_command("drive set", drive="Duty", statement=new_text)
    request = await driver.measure_write(interaction, "[Approve]", variant="request")
    await driver.measure_write(gm.click_button(request, "Approve"), new_text, variant="sheet")
    undo_response = await driver.measure_write(gm.run_command("undo"), "approves")
    reopened_request = await undo_response.wait_for_followup()
    await driver.measure_write(
        gm.click_button(reopened_request, "Decline"), "declined", variant="sheet"
    )
