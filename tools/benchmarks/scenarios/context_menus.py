"""Scenarios for the context menu commands on messages and users."""

from bot.ui.builders import remove_modal_nonce
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.scenarios.dilemmas import SITUATION_TEXT

_OFFER_COMMAND_NAME = "Offer Determination"


async def offer_dilemma_from_post(driver: MissionDriver) -> None:
    gm, player, inputs = driver.gm, driver.players[0], driver.inputs
    post = await player.send_message(SITUATION_TEXT)
    modal = await driver.measure_modal(gm.run_context_menu(_OFFER_COMMAND_NAME, post))
    assert modal.modal, "measure_modal must return a modal"
    await driver.measure_modal(gm.click_custom_id(remove_modal_nonce(modal.modal.custom_id)))
    offer = await driver.measure_write(
        gm.submit_modal(modal, {inputs.belief_label: [inputs.belief_text]}), "[Comply]"
    )
    await driver.measure_write(gm.click_button(offer, "Withdraw"), "withdrawn")
    await _select_post_author(driver)


async def show_user_sheet(driver: MissionDriver) -> None:
    gm, owner = driver.gm, driver.players[-1]
    await driver.measure_read(
        gm.run_context_menu("Show sheet", driver.players[0]), "Ilsa", is_ephemeral=True
    )
    await driver.measure_read(
        gm.click_custom_id(f"user-characters:{owner.id}"), "Pell", is_ephemeral=True
    )


async def _select_post_author(driver: MissionDriver) -> None:
    """Use a proxy name that matches no character, which opens the character picker."""
    gm = driver.gm
    post = await driver.players[0].send_message(SITUATION_TEXT, proxy_name="A stranger")
    # This is a write, because it stores the post as a draft.
    picker = await driver.measure_write(
        gm.run_context_menu(_OFFER_COMMAND_NAME, post),
        "[Ilsa]",
        variant="unknown author",
        is_ephemeral=True,
    )
    assert picker.message, "the character picker must be a message"
    _, mission_id, draft_id, _ = picker.message.custom_ids[0].split(":")
    await driver.measure_read(
        gm.click_custom_id(f"post-targets:{mission_id}:{draft_id}"), "[Ilsa]", is_ephemeral=True
    )
    await driver.measure_modal(gm.click_button(picker, "Ilsa"))
