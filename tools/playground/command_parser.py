"""Parses a slash command in the Discord client's syntax: `/crew add name:Ilsa Vane rank:2`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from tools.fake_discord import Attachment, ClientValidationError, FakeDiscord, Guild, Member, Role
from tools.fake_discord.commands import Command, OptionValue
from tools.fake_discord.errors import format_names
from tools.fake_discord.protocol import JsonObject, OptionType

EntityT = TypeVar("EntityT", Member, Role)

_BOOLEANS_BY_TEXT = {"true": True, "yes": True, "false": False, "no": False}


def parse_command_line(discord: FakeDiscord, line: str) -> tuple[Command, dict[str, str]]:
    """Return the command in `line`, and the text of its options by option name.

    Only the command's own option names are delimiters, so values may contain spaces and colons.
    Text before the first delimiter is assigned to the first option that `line` does not name.
    """
    words = line.removeprefix("/").split()
    command = _find_command(discord, words)
    options_text = " ".join(words[len(command.path) :])
    # "(?!)" never matches, so the text of a command without options is not split.
    name_pattern = "|".join(map(re.escape, command.options)) or "(?!)"
    positional_text, *tokens = re.split(rf"(?:^| )({name_pattern}):", options_text)
    option_texts = {name: text.strip() for name, text in zip(tokens[::2], tokens[1::2])}
    if not positional_text:
        return command, option_texts
    if unknown_name_match := re.match(r"(\w+):", positional_text):
        option_name = unknown_name_match[1]
    else:
        unused_names = (name for name in command.options if name not in option_texts)
        option_name = next(unused_names, positional_text)
    # get_option raises ClientValidationError for an unknown name or surplus text.
    return command, {command.get_option(option_name)["name"]: positional_text, **option_texts}


def convert_option_text(guild: Guild, option: JsonObject, text: str) -> OptionValue:
    """Convert `text` to the option's type. Invalid scalars are returned as is, for validation."""
    if option.get("choices"):
        choice_names: list[str] = [choice["name"] for choice in option["choices"]]
        return next((name for name in choice_names if name.lower() == text.lower()), text)
    match option["type"]:
        case OptionType.USER:
            return find_entity(guild.members, text, "member")
        case OptionType.ROLE:
            return find_entity(guild.roles, text, "role")
        case OptionType.ATTACHMENT:
            return _read_attachment(text)
        case OptionType.BOOLEAN:
            return _BOOLEANS_BY_TEXT.get(text.lower(), text)
        case OptionType.INTEGER:
            return _parse_number(text, int)
        case OptionType.NUMBER:
            return _parse_number(text, float)
    return text


def format_usage(command: Command) -> str:
    """Return the command's name and option names, with optional ones in brackets."""
    option_names = [
        name if option.get("required") else f"[{name}]" for name, option in command.options.items()
    ]
    return " ".join([f"/{command.name}", *option_names])


def _find_command(discord: FakeDiscord, words: Sequence[str]) -> Command:
    """Return the command whose qualified name is the longest prefix of `words`."""
    for word_count in (3, 2, 1):
        command_name = " ".join(words[:word_count]).lower()
        if command_name in discord.invocable_commands:
            return discord.get_command(command_name)
    # Raises ClientValidationError with a list of similar commands.
    return discord.get_command(" ".join(words[:2]))


def find_entity(entities: Sequence[EntityT], text: str, entity_type: str) -> EntityT:
    for entity in entities:
        if entity.name.lower() == text.removeprefix("@").lower():
            return entity
    valid_names = format_names(entity.name for entity in entities)
    raise ClientValidationError(f'Unknown {entity_type} "{text}". Valid names: {valid_names}.')


def _parse_number(text: str, number_type: type[int] | type[float]) -> float | str:
    try:
        return number_type(text)
    except ValueError:
        return text


def _read_attachment(path_text: str) -> Attachment:
    try:
        path = Path(path_text).expanduser()
        return Attachment(path.name, path.read_bytes())
    except (OSError, RuntimeError, ValueError) as error:
        raise ClientValidationError(f'"{path_text}" cannot be read: {error}') from None
