"""The demo script for Dune."""

from tools.demo.driver import DemoDriver
from tools.fake_discord import InteractionResponse
from tools.sample_data import ORRIN_SHEET, SEFA_SHEET


async def run_dune_demo(driver: DemoDriver) -> InteractionResponse:
    """Run a complete adventure, and return the response to Sefa's `/character history`."""
    gm, sefa, orrin = driver.gm, driver.first_player, driver.second_player
    driver.print_heading("Dune")
    board = await driver.run_command(gm, "mission start", title="The Salt Ledger", game="Dune")
    await driver.join_mission(sefa, board, SEFA_SHEET)
    await driver.join_mission(orrin, board, ORRIN_SHEET)

    driver.print_heading("A Drive's last use")
    offer = await driver.run_command(
        gm, "offer", character="Sefa", belief="Duty", situation="The forged seal is your House's."
    )
    await driver.click_button(sefa, offer, "Challenge")
    driver.dice.queue_faces(5, 12)
    await driver.run_command(
        sefa, "roll", stats="Duty + Communicate", difficulty=1, task="Name them"
    )
    await driver.run_command(sefa, "roll", stats="Duty + Move")

    driver.print_heading("Knives out")
    await driver.run_command(gm, "scene conflict")
    driver.dice.queue_faces(14, 8)
    await driver.run_command(
        orrin, "roll", stats="power battle", difficulty=2, determination="Power", buy=1
    )

    driver.print_heading("A contest")
    driver.dice.queue_faces(9, 17)
    defence = await driver.run_command(
        gm, "roll", stats="6+5", npc="The tally-keeper", task="Flee with the ledger"
    )
    modal = await driver.click_button(sefa, defence, "Oppose")
    driver.dice.queue_faces(4, 13)
    await driver.submit_modal(sefa, modal, {"Stats": "Faith + Move"})

    driver.print_heading("A declaration")
    await driver.run_command(
        sefa, "spend", benefit="Declaration", belief="Truth", detail="Raised among smugglers"
    )
    await driver.run_command(sefa, "spend", benefit="Extra Action", belief="Truth")
    await driver.run_command(gm, "undo")
    await driver.run_command(gm, "scene end")

    driver.print_heading("The end")
    recap = await driver.end_mission()
    modal = await driver.click_button(sefa, recap, "Recover")
    inputs = {"How": ["Faith"], "New statement": "My House must earn me"}
    await driver.submit_modal(sefa, modal, inputs)
    return await driver.run_command(sefa, "character history")
