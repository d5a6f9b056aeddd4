"""Scenarios for dilemmas and Drive recovery."""

from tools.benchmarks.driver import MissionDriver, PendingInteraction
from tools.benchmarks.ruleset_inputs import DUNE_INPUTS

SITUATION_TEXT = "The beacon is very likely a trap, and the convoy cannot wait"


async def offer_dilemma_by_command(driver: MissionDriver) -> None:
    gm, player, belief_text = driver.gm, driver.players[0], driver.inputs.belief_text
    offer = await driver.measure_write(send_offer(driver, "Ilsa", belief_text), "[Comply]")
    await driver.measure_write(
        player.click_button(offer, "Challenge"), "1 → 2", variant="Challenge"
    )
    undo_response = await driver.measure_write(gm.run_command("undo"), "2 → 1")
    reopened_offer = await undo_response.wait_for_followup()
    await driver.measure_write(
        player.click_button(reopened_offer, "Refuse"), "Refuse", variant="Refuse"
    )
    await end_scene(driver)


async def offer_dilemma_by_button(driver: MissionDriver) -> None:
    gm, player, inputs = driver.gm, driver.players[0], driver.inputs
    character_picker = await driver.measure_read(
        gm.click_button(driver.board, "Offer Determination"), "[Ilsa]", is_ephemeral=True
    )
    modal = await driver.measure_modal(gm.click_button(character_picker, "Ilsa"))
    offer_inputs = {inputs.belief_label: [inputs.belief_text], "Situation": SITUATION_TEXT}
    offer = await driver.measure_write(gm.submit_modal(modal, offer_inputs), "[Comply]")
    resolved_dilemma = await driver.measure_write(
        player.click_button(offer, "Comply"), "1 → 2", variant="Comply"
    )
    reminder = await resolved_dilemma.wait_for_followup()
    modal = await driver.measure_modal(gm.click_button(reminder, "Name the complication"))
    await driver.measure_write(gm.submit_modal(modal, {"Complication": "Singed"}), "Singed")
    await driver.measure_write(gm.run_command("trait remove", trait="Singed"), "Singed")
    await adjust_determination(driver, "Ilsa", -1)
    answer = await driver.measure_write(
        send_offer(driver, "Ilsa", inputs.belief_text, choice="Comply"),
        "1 → 2",
        variant="with choice",
    )
    modal = await driver.measure_modal(gm.click_button(answer, "Name the complication"))
    await driver.measure_write(gm.submit_modal(modal, {"Complication": "Singed"}), "Singed")
    await driver.measure_write(gm.run_command("trait remove", trait="Singed"), "Singed")
    await adjust_determination(driver, "Ilsa", -1)
    await end_scene(driver)


async def suggest_dilemmas(driver: MissionDriver) -> None:
    gm, player = driver.gm, driver.players[0]
    options = {"belief": driver.inputs.belief_text, "situation": SITUATION_TEXT}
    suggestion = await driver.measure_write(player.run_command("suggest", **options), "[Approve]")
    await driver.measure_write(gm.click_button(suggestion, "Decline"), "declined")
    suggestion = await driver.measure_write(player.run_command("suggest", **options), "[Approve]")
    approval = await driver.measure_write(gm.click_button(suggestion, "Approve"), "Ilsa")
    await approval.wait_for_followup()
    request_list = await driver.measure_read(
        gm.click_custom_id(f"open-cards:{driver.mission_id}"), "[Open 1", is_ephemeral=True
    )
    offer = await driver.measure_read(
        gm.click_button(request_list, request_list.button_labels[0]), "[Comply]"
    )
    await driver.measure_write(gm.click_button(offer, "Withdraw"), "withdrawn")


async def veto_answer(driver: MissionDriver) -> None:
    gm, player, belief_text = driver.gm, driver.players[0], driver.inputs.belief_text
    offer = await driver.measure_write(send_offer(driver, "Ilsa", belief_text), "[Comply]")
    await driver.measure_write(
        player.click_button(offer, "Challenge"), "1 → 2", variant="Challenge"
    )
    if driver.inputs is DUNE_INPUTS:
        await driver.measure_write(
            driver.click_new_button(gm, offer, "Action abandoned"), "abandons"
        )
    await driver.measure_write(driver.click_new_button(gm, offer, "Veto"), "2 → 1")
    new_offer = await driver.measure_write(
        driver.click_new_button(gm, offer, "Offer again"), "[Comply]"
    )
    await driver.measure_write(gm.click_button(new_offer, "Withdraw"), "withdrawn")


async def recover_drive(driver: MissionDriver) -> None:
    """Recover a Drive during the mission. STA has no equivalent before the mission ends."""
    if driver.inputs is not DUNE_INPUTS:
        return
    gm, player = driver.gm, driver.players[3]
    await cross_out_belief(driver, "Oriel", "Faith")
    await driver.measure_autocomplete(player, "drive recover", "drive", "Faith")
    modal = await driver.measure_modal(player.run_command("drive recover", drive="Faith"))
    recovery_inputs = {"New": "The well is always one more day away"}
    recovery_request = await driver.measure_write(
        player.submit_modal(modal, recovery_inputs), "[Approve]", variant="request"
    )
    await driver.measure_write(
        gm.click_button(recovery_request, "Approve"), "recovers", variant="recovery"
    )
    # A recovered Drive cannot be challenged again in this mission, so undo all three actions.
    undo_response = await driver.measure_write(gm.run_command("undo"), "recovers")
    await undo_response.wait_for_followup()
    await driver.measure_write(gm.run_command("undo"), "asks")
    await driver.measure_write(gm.run_command("undo"), "2 → 1")


async def cross_out_belief(driver: MissionDriver, character_name: str, belief_text: str) -> None:
    await driver.measure_write(
        send_offer(driver, character_name, belief_text, choice="Challenge"),
        "1 → 2",
        variant="with choice",
    )


async def adjust_determination(driver: MissionDriver, character_name: str, delta: int) -> None:
    interaction = driver.gm.run_command(
        "determination", character=character_name, change=delta, reason="Miscounted"
    )
    await driver.measure_write(interaction, "→")


async def end_scene(driver: MissionDriver) -> None:
    # "cene" matches both "Scene" and "scene".
    await driver.measure_write(driver.gm.run_command("scene end"), "cene")


def send_offer(
    driver: MissionDriver, character_name: str, belief_text: str, choice: str | None = None
) -> PendingInteraction:
    return driver.gm.run_command(
        "offer",
        character=character_name,
        belief=belief_text,
        situation=SITUATION_TEXT,
        choice=choice,
    )
