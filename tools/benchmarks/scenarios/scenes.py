"""Scenarios for linked channels and parallel scenes."""

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.scenarios.dilemmas import end_scene
from tools.benchmarks.scenarios.missions import MISSION_TITLE


async def run_parallel_scenes(driver: MissionDriver) -> None:
    gm, remote_gm = driver.gm, driver.gm.copy_to_channel(driver.guild.add_channel())
    await driver.measure_autocomplete(remote_gm, "mission link", "mission", MISSION_TITLE)
    await driver.measure_write(remote_gm.run_command("mission link"), MISSION_TITLE)
    await driver.measure_write(gm.run_command("scene start", title="The bridge"), "The bridge")
    # `/scene end` prompts only if there is Momentum to drop.
    await driver.measure_write(gm.run_command("momentum", change=1), "Momentum")
    for variant in ("Keep Momentum", "Drop Momentum"):
        await driver.measure_write(
            remote_gm.run_command("scene start", title="The hold"), "The hold"
        )
        prompt = await driver.measure_read(
            remote_gm.run_command("scene end"), f"[{variant}]", variant="prompt", is_ephemeral=True
        )
        await driver.measure_write(
            remote_gm.click_button(prompt, variant), "The hold", variant=variant
        )
    await driver.measure_write(
        remote_gm.run_command("mission link", remove=True),
        MISSION_TITLE,
        variant="remove",
        is_ephemeral=True,
    )
    await end_scene(driver)
