"""The scenario for opposed rolls."""

from tools.benchmarks.driver import MissionDriver
from tools.fake_discord import InteractionResponse

_DEFENDER_NAME = "A sentry"


async def oppose_rolls(driver: MissionDriver) -> None:
    player, stats = driver.players[1], driver.inputs.stats
    defence = await _roll_defence(driver)
    modal = await driver.measure_modal(player.click_button(defence, "Oppose"))
    await driver.measure_write(player.submit_modal(modal, {"Stats": stats}), _DEFENDER_NAME)
    await _roll_defence(driver)
    await driver.measure_autocomplete(player, "roll", "opposing", _DEFENDER_NAME)
    await driver.measure_write(
        player.run_command("roll", stats=stats, opposing=_DEFENDER_NAME),
        _DEFENDER_NAME,
        variant="opposing",
    )


async def _roll_defence(driver: MissionDriver) -> InteractionResponse:
    interaction = driver.gm.run_command("roll", stats="10+3", npc=_DEFENDER_NAME)
    return await driver.measure_write(interaction, "[Oppose]", variant="NPC defence")
