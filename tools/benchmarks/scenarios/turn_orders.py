"""The scenario for a conflict's turn order."""

from tools.benchmarks.driver import MissionDriver

_NPC_NAME = "Raider"


async def play_round(driver: MissionDriver) -> None:
    gm, player = driver.gm, driver.players[1]
    card = await driver.measure_write(gm.run_command("scene conflict"), "Round 1")
    modal = await driver.measure_modal(gm.click_button(card, "Add NPC"))
    card = await driver.measure_write(gm.submit_modal(modal, {"NPCs": _NPC_NAME}), _NPC_NAME)
    board = await player.run_command("mission status")
    await driver.measure_read(player.click_button(board, "Turn order"), _NPC_NAME)
    modal = await driver.measure_modal(player.click_button(card, "Keep the initiative"), "keep")
    card = await driver.measure_write(
        player.submit_modal(modal, {"Who acts next": "Ilsa"}), "Ilsa is up", variant="keep"
    )
    card = await driver.measure_write(gm.click_button(card, "End turn"), f"{_NPC_NAME} is up")
    modal = await driver.measure_modal(gm.click_button(card, "Pass turn"))
    await driver.measure_write(gm.submit_modal(modal, {"NPCs": [_NPC_NAME]}), _NPC_NAME)
    await driver.measure_write(
        gm.run_command("scene conflict", active=False), "over", variant="end"
    )
