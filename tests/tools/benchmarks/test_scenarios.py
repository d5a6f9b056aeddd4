"""The benchmark scenarios cover every interaction, and record only successful responses."""

import pytest

from tests.support.custom_ids import list_custom_id_classes
from tools.benchmarks import scenarios
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS, STA_INPUTS
from tools.benchmarks.runner import run_mission
from tools.fake_discord.protocol import CommandType

pytestmark = pytest.mark.sqlite_only


async def test_scenarios_cover_every_command_autocomplete_button_and_modal(discord, bot):
    measured_actions = set()

    async def record_action(sample):
        measured_actions.add(sample.action)

    for inputs in ALL_RULESET_INPUTS:
        driver = MissionDriver(discord.add_guild(), inputs, record_action)
        await run_mission(driver, scenarios.ALL_SCENARIOS)
    assert measured_actions == {
        *(f"/{command_name}" for command_name in discord.invocable_commands),
        *(
            f"menu {command_name}"
            for command_type in (CommandType.USER, CommandType.MESSAGE)
            for command_name in discord.get_command_ids(command_type)
        ),
        *(
            f"autocomplete /{command.name} {option_name}"
            for command in discord.invocable_commands.values()
            for option_name, option in command.options.items()
            if option.get("autocomplete")
        ),
        *(f"click {id_class.prefix}" for id_class in list_custom_id_classes()),
        *(f"submit {id_class.prefix}" for id_class in bot.dispatcher.router.modal_handlers),
    }


async def test_driver_rejects_error_response_containing_expected_text(guild):
    driver = MissionDriver(guild, STA_INPUTS)
    with pytest.raises(BenchmarkError, match="/mission start"):
        await driver.measure_write(driver.gm.run_command("scene end"), "mission")
