"""Generates docs/commands.md from the command tree: `make docs`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import AppCommandOptionType, AppCommandType, VoiceClient, app_commands

from bot.client import DeterminationBot
from bot.service.game_service import GameService
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.urls import create_sqlite_url

OUTPUT_PATH = Path(__file__).parents[1] / "docs" / "commands.md"

_INTRODUCTION = """\
# Commands

<!-- Written by `make docs`, from the commands' docstrings. -->

An option in [brackets] can be left out. One that takes "a suggestion" offers what is valid now as
you type. You can also just type enough of it to tell it from the others.
[Playing](playing.md) says how the commands fit together, and who may use them.
"""

_OPTION_TYPE_DESCRIPTIONS = {
    AppCommandOptionType.string: "text",
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.user: "a user",
    AppCommandOptionType.role: "a role",
    AppCommandOptionType.attachment: "a file",
}


async def generate_reference() -> str:
    """Return the Markdown reference of every command, without logging in."""
    with TemporaryDirectory() as temporary_directory:
        # The bot's constructor requires a database, but adding the cogs never queries it.
        database = Database(create_sqlite_url(Path(temporary_directory, "unused.db")))
        try:
            bot = DeterminationBot(Settings.construct(), GameService(database))
            async with bot:
                await bot.add_cogs()
                return "\n".join([_INTRODUCTION, *_format_sections(bot)])
        finally:
            await database.close()


def _format_sections(bot: DeterminationBot) -> Iterator[str]:
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Group):
            continue
        lines = [f"## /{command.qualified_name}", "", command.description, ""]
        if command.parameters:
            lines += ["| Option | Takes | Meaning |", "|---|---|---|"]
            lines += [*map(_format_option_row, command.parameters), ""]
        yield "\n".join(lines)
    for command_type in (AppCommandType.message, AppCommandType.user):
        for menu in bot.tree.get_commands(type=command_type):
            assert isinstance(menu, app_commands.ContextMenu)
            yield f"## Apps › {menu.name}\n\n{menu.callback.__doc__}\n"


def _format_option_row(option: app_commands.Parameter) -> str:
    name_cell = f"`{option.display_name}`" if option.required else f"[`{option.display_name}`]"
    return f"| {name_cell} | {_describe_accepted_values(option)} | {option.description} |"


def _describe_accepted_values(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.autocomplete:
        return "a suggestion"
    return _OPTION_TYPE_DESCRIPTIONS.get(option.type) or f"{option.min_value} to {option.max_value}"


if __name__ == "__main__":
    VoiceClient.warn_nacl = VoiceClient.warn_dave = False
    OUTPUT_PATH.write_text(asyncio.run(generate_reference()), encoding="utf-8")
