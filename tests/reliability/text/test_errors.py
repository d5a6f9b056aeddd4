"""Errors that quote user input escape it."""
import pytest

from bot.rules.limits import TextLimit
from tests.reliability.text.samples import assert_no_injection, generate_text
from tools.fake_discord import Attachment
from tools.fake_discord.protocol import OptionType
from tools.sample_data import ILSA_SHEET, SEFA_SHEET
from tools.scenarios import create_character, start_dune_mission, start_sta_mission

# One length that the bot accepts, and Discord's maximum for an option.
OPTION_LIMITS = (TextLimit("option", 70), TextLimit("option", 6000))


def get_valid_value(option, member):
    if option.get("choices"):
        return option["choices"][0]["value"]
    if option["name"] == "stats":
        return "9+4"
    return {
        OptionType.STRING: "a",
        OptionType.INTEGER: 1,
        OptionType.USER: member,
        OptionType.ATTACHMENT: Attachment("a.json", b"{}"),
    }.get(option["type"])


@pytest.mark.sqlite_only
@pytest.mark.parametrize("start_mission", [start_sta_mission, start_dune_mission])
async def test_markup_in_any_option_is_escaped(discord, gm, player, other_player, start_mission):
    await start_mission(gm, gm, other_player)
    # These make the errors of `track` and `opposing` list candidates.
    name = generate_text(OPTION_LIMITS[0])
    await gm.run_command("track add", name=name, size=9)
    await gm.run_command("roll", stats="9+4", npc=name)
    for command_name, command in discord.invocable_commands.items():
        required_values = {
            name: get_valid_value(option, player)
            for name, option in command.options.items()
            if option.get("required")
        }
        for option_name, option in command.options.items():
            if option["type"] != OptionType.STRING or option.get("choices"):
                continue
            for text in map(generate_text, OPTION_LIMITS):
                await gm.run_command(command_name, **required_values | {option_name: text})
                if option.get("autocomplete"):
                    await gm.request_autocomplete(command_name, option_name, text)
                    await gm.request_autocomplete(command_name, option_name, f"9+{text}")
    assert_no_injection(discord)


@pytest.mark.parametrize("ruleset_key, sheet", [("sta", ILSA_SHEET), ("dune", SEFA_SHEET)])
async def test_markup_in_any_sheet_field_is_preserved_in_reopened_modal(
    discord, player, ruleset_key, sheet
):
    for label in list(sheet)[1:]:
        text = generate_text(TextLimit("field", 4000))
        error = await create_character(player, {**sheet, label: text}, game=ruleset_key)
        modal = (await player.click_button(error, "Reopen form")).modal
        assert modal.fields[label].default_value == text
    assert_no_injection(discord)
