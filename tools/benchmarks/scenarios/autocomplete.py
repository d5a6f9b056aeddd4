"""The scenario for every option that has autocomplete."""

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.ruleset_inputs import STA_INPUTS
from tools.sample_data import DISTRESS_CALL_VALUE, OBJECTIVE_DIRECTIVE

_OWN_CHARACTER_COMMANDS = (
    "character show",
    "character edit",
    "character history",
    "character export",
    "character delete",
    "mission leave",
    "suggest",
    "roll",
    "odds",
    "spend",
    "log",
)


async def autocomplete_options(driver: MissionDriver) -> None:
    gm, player, inputs = driver.gm, driver.players[0], driver.inputs
    for command_name in _OWN_CHARACTER_COMMANDS:
        await driver.measure_autocomplete(player, command_name, "character", "Ilsa")
    for command_name in ("offer", "determination", "trait add", "task"):
        await driver.measure_autocomplete(gm, command_name, "character", "Tovan")
    for command_name in ("roll", "odds"):
        await driver.measure_autocomplete(player, command_name, "stats", inputs.stats)
    await driver.measure_autocomplete(gm, "task", "stats", inputs.stats)
    await driver.measure_autocomplete(gm, "threat", "reason", "omplication")
    belief_text, benefit = inputs.belief_text, inputs.benefit
    await driver.measure_autocomplete(gm, "offer", "belief", belief_text, character="Ilsa")
    await driver.measure_autocomplete(player, "suggest", "belief", belief_text)
    await driver.measure_autocomplete(
        player, "roll", "determination", belief_text, stats=inputs.stats
    )
    await driver.measure_autocomplete(player, "spend", "benefit", benefit)
    await driver.measure_autocomplete(player, "spend", "belief", belief_text, benefit=benefit)
    if inputs is STA_INPUTS:
        await _autocomplete_sta_options(driver)
    else:
        await _autocomplete_dune_options(driver)
    await _autocomplete_trait_options(driver)


async def _autocomplete_sta_options(driver: MissionDriver) -> None:
    gm, player = driver.gm, driver.players[0]
    for command_name in ("value add", "value rewrite", "value remove"):
        await driver.measure_autocomplete(player, command_name, "character", "Ilsa")
    for command_name in ("value rewrite", "value remove"):
        await driver.measure_autocomplete(player, command_name, "value", DISTRESS_CALL_VALUE)
    await driver.measure_autocomplete(gm, "directive remove", "directive", OBJECTIVE_DIRECTIVE)


async def _autocomplete_dune_options(driver: MissionDriver) -> None:
    player = driver.players[0]
    for command_name in ("drive set", "drive recover"):
        await driver.measure_autocomplete(player, command_name, "character", "Ilsa")
    await driver.measure_autocomplete(player, "drive set", "drive", "Duty")


async def _autocomplete_trait_options(driver: MissionDriver) -> None:
    gm, player, trait = driver.gm, driver.players[0], "Winded"
    await driver.measure_write(gm.run_command("trait add", text=trait, character="Ilsa"), trait)
    await driver.measure_autocomplete(player, "spend", "trait", trait)
    await driver.measure_autocomplete(gm, "trait remove", "trait", trait)
    await driver.measure_write(gm.run_command("trait remove", trait=trait), trait)
