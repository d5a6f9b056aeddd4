"""Scenarios for the rolls that a GM calls for."""

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.responses import get_button_argument
from tools.benchmarks.scenarios.dilemmas import SITUATION_TEXT, adjust_determination
from tools.fake_discord import InteractionResponse


async def roll_called_tasks(driver: MissionDriver) -> None:
    gm, player, inputs = driver.gm, driver.players[0], driver.inputs
    call = await call_for_roll(driver)
    call_id = get_button_argument(call, "roll-task")
    for action in ("task", "repost-task"):
        await driver.measure_read(player.click_custom_id(f"{action}:{call_id}"), "[Roll]")
    await driver.measure_write(player.click_button(call, "Roll"), "Ilsa rolls")
    call = await call_for_roll(driver)
    modal = await driver.measure_modal(player.click_button(call, "Roll with…"))
    roll_inputs = {"Focus": ["Yes"], inputs.belief_label: [inputs.belief_text]}
    await driver.measure_write(player.submit_modal(modal, roll_inputs), "1 → 0")
    await adjust_determination(driver, "Ilsa", 1)
    call = await driver.measure_write(
        gm.run_command("task", stats=inputs.stats, difficulty=2), "[Roll]", variant="whole crew"
    )
    await driver.measure_write(
        player.click_button(call, "Roll"), "Ilsa rolls", variant="whole crew"
    )


async def offer_dilemma_on_task(driver: MissionDriver) -> None:
    gm, inputs = driver.gm, driver.inputs
    call = await call_for_roll(driver)
    modal = await driver.measure_modal(gm.click_button(call, "Offer Determination"))
    offer_inputs = {inputs.belief_label: [inputs.belief_text], "Situation": SITUATION_TEXT}
    offer = await driver.measure_write(gm.submit_modal(modal, offer_inputs), "[Comply]")
    await driver.measure_write(gm.click_button(offer, "Withdraw"), "withdrawn")
    await driver.measure_write(gm.click_button(call, "Withdraw"), "withdrawn")


async def call_for_roll(driver: MissionDriver) -> InteractionResponse:
    interaction = driver.gm.run_command(
        "task", stats=driver.inputs.stats, difficulty=2, character="Ilsa", description="Hold on"
    )
    return await driver.measure_write(interaction, "[Roll]")
