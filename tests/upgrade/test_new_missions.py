"""A mission of each ruleset runs to completion in a migrated guild."""
import pytest

from tools.demo.driver import DemoDriver
from tools.demo.dune import run_dune_demo
from tools.demo.sta import run_sta_demo


@pytest.mark.parametrize(
    "run_demo, expected_text", [(run_sta_demo, "Rewrote"), (run_dune_demo, "Recovered")]
)
async def test_mission_completes_after_migration(
    upgraded_guilds, service, dice, run_demo, expected_text
):
    service.random = dice
    guild = upgraded_guilds.get_member("lounge", "gm").guild
    history = await run_demo(DemoDriver(guild, dice))
    assert expected_text in history.rendered_text
