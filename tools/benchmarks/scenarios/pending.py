"""Scenarios for `/pending`, its remote buttons, reminders and notification levels."""

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.scenarios.dilemmas import end_scene, send_offer
from tools.benchmarks.scenarios.task_calls import call_for_roll
from tools.fake_discord import InteractionResponse, Member


async def answer_dilemma_remotely(driver: MissionDriver) -> None:
    player = driver.players[0]
    await driver.measure_write(send_offer(driver, "Ilsa", driver.inputs.belief_text), "[Comply]")
    await _send_reminder(driver)
    pending_list = await _list_pending(driver, player, "Refuse")
    await driver.measure_read(player.click_custom_id("pending"), "[Refuse]", is_ephemeral=True)
    answer = await driver.measure_write(
        player.click_button(pending_list, "Refuse"), "refuses", variant="Refuse", is_ephemeral=True
    )
    await answer.wait_for_followup()
    await end_scene(driver)


async def roll_task_remotely(driver: MissionDriver) -> None:
    player = driver.players[0]
    await call_for_roll(driver)
    await _send_reminder(driver)
    pending_list = await _list_pending(driver, player, "Roll with…")
    modal = await driver.measure_modal(
        player.click_button(pending_list, "Roll with…"), variant="Roll with…"
    )
    roll = await driver.measure_write(player.submit_modal(modal), "Ilsa rolls", is_ephemeral=True)
    await roll.wait_for_followup()


async def set_notification_level(driver: MissionDriver) -> None:
    player = driver.players[0]
    for level in ("Required", "All"):
        await driver.measure_write(
            player.run_command("notify", level=level), level, is_ephemeral=True
        )
    await driver.measure_read(
        player.run_command("notify"), "All", variant="show", is_ephemeral=True
    )


async def _list_pending(driver: MissionDriver, member: Member, label: str) -> InteractionResponse:
    return await driver.measure_read(member.run_command("pending"), f"[{label}]", is_ephemeral=True)


async def _send_reminder(driver: MissionDriver) -> None:
    """Click Remind without its `remote` wrapper, which would otherwise name the sample."""
    pending_list = await _list_pending(driver, driver.gm, "Remind")
    assert pending_list.message, "the pending list must be a message"
    custom_id = pending_list.message.custom_ids[0].removeprefix("remote:")
    await driver.measure_write(driver.gm.click_custom_id(custom_id), "A reminder")
