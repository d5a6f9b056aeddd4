"""Sends a demo's interactions through the fake Discord, and prints the transcript."""

from collections.abc import Mapping

from tools.dice import ScriptedRandom
from tools.fake_discord import Guild, InteractionResponse, Member
from tools.fake_discord.commands import OptionValue
from tools.fake_discord.modal import FieldValue
from tools.playground.rendering import render_message

WIDTH_COLUMNS = 64


class DemoDriver:
    """Adds a GM and two players to `guild`. `dice` must be the generator that the bot uses."""

    def __init__(self, guild: Guild, dice: ScriptedRandom) -> None:
        self.dice = dice
        self.gm = guild.add_member("gm")
        self.first_player = guild.add_member("player1")
        self.second_player = guild.add_member("player2")

    def print_heading(self, title: str) -> None:
        print("\n" + f"━━ {title} ".ljust(WIDTH_COLUMNS, "━"))

    async def run_command(
        self, member: Member, command_name: str, /, **option_values: OptionValue
    ) -> InteractionResponse:
        response = await member.run_command(command_name, **option_values)
        options_text = "".join(f" {name}:{value}" for name, value in option_values.items())
        _print_interaction(f"types /{command_name}{options_text}", response)
        return response

    async def click_button(
        self, member: Member, source_response: InteractionResponse, label: str
    ) -> InteractionResponse:
        response = await member.click_button(source_response, label)
        _print_interaction(f"presses {label}", response)
        return response

    async def submit_modal(
        self, member: Member, modal_response: InteractionResponse, inputs: Mapping[str, FieldValue]
    ) -> InteractionResponse:
        response = await member.submit_modal(modal_response, inputs)
        _print_interaction("fills in the form", response)
        return response

    async def join_mission(
        self, member: Member, board: InteractionResponse, sheet: Mapping[str, str]
    ) -> None:
        await self.submit_modal(member, await self.click_button(member, board, "Join"), sheet)

    async def end_mission(self) -> InteractionResponse:
        """Run and confirm `/mission end`, and return the recap."""
        confirmation = await self.run_command(self.gm, "mission end")
        return await self.click_button(self.gm, confirmation, "End mission")


def _print_interaction(description: str, response: InteractionResponse) -> None:
    print(f"\n» {response.member.name} {description}")
    if response.message:
        print(render_message(response.message, WIDTH_COLUMNS))
