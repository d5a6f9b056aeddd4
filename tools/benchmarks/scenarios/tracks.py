"""The scenario for tracks and extended tasks."""

from bot.rules.limits import MAX_TRACK_SIZE
from tools.benchmarks.driver import MissionDriver

_TRACK_NAME = "Repair the relay"


async def run_extended_task(driver: MissionDriver) -> None:
    gm, player, stats = driver.gm, driver.players[1], driver.inputs.stats
    # Any dice pass at Difficulty 0, and none complete a track of this size.
    await driver.measure_write(
        gm.run_command("track add", name=_TRACK_NAME, size=MAX_TRACK_SIZE, difficulty=0),
        _TRACK_NAME,
    )
    for command_name in ("roll", "task", "track mark", "track edit", "track remove"):
        await driver.measure_autocomplete(gm, command_name, "track", _TRACK_NAME)
    await driver.measure_write(
        player.run_command("roll", stats=stats, track=_TRACK_NAME), _TRACK_NAME, variant="track"
    )
    call = await driver.measure_write(
        gm.run_command("task", stats=stats, character="Tovan", track=_TRACK_NAME),
        _TRACK_NAME,
        variant="track",
    )
    await driver.measure_write(player.click_button(call, "Roll"), _TRACK_NAME, variant="track")
    await driver.measure_write(
        gm.run_command("track mark", track=_TRACK_NAME, change=1), _TRACK_NAME
    )
    await driver.measure_write(
        gm.run_command("track edit", track=_TRACK_NAME, resistance=1), _TRACK_NAME
    )
    await driver.measure_write(gm.run_command("track remove", track=_TRACK_NAME), _TRACK_NAME)
