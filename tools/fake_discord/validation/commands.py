"""Limits on application commands and autocomplete choices."""

import re
from collections.abc import Collection, Sequence

from ..protocol import (
    MAX_SAFE_INTEGER,
    MAX_STRING_OPTION_LENGTH,
    SUBCOMMAND_OPTION_TYPES,
    CommandType,
    JsonObject,
    OptionType,
    get_command_type,
)
from .constraints import require_condition, require_length, require_unique_values

_MAX_COMMANDS_BY_TYPE = {CommandType.CHAT_INPUT: 100, CommandType.USER: 15, CommandType.MESSAGE: 15}
_MAX_COMMAND_CHARACTERS = 8000
_NAME_PATTERN = re.compile(r"[-_'\w]{1,32}")


def validate_commands(commands: Sequence[JsonObject]) -> None:
    """Validate the body of a bulk command overwrite."""
    for command_type, max_count in _MAX_COMMANDS_BY_TYPE.items():
        names = [
            command["name"] for command in commands if get_command_type(command) is command_type
        ]
        require_length("commands", names, max_length=max_count)
        require_unique_values("command names", names)
    for command in commands:
        if get_command_type(command) is CommandType.CHAT_INPUT:
            path = f"/{command['name']}"
            _validate_node(command, path, SUBCOMMAND_OPTION_TYPES)
            character_count = _count_characters(command)
            require_condition(
                character_count <= _MAX_COMMAND_CHARACTERS,
                f"{path} must have at most {_MAX_COMMAND_CHARACTERS} characters, "
                f"got {character_count}",
            )
        else:
            _validate_context_menu(command)


def validate_autocomplete_result(callback_data: JsonObject) -> None:
    """Validate the `data` of an autocomplete callback."""
    _validate_choices(callback_data["choices"])


def _validate_context_menu(command: JsonObject) -> None:
    """Unlike a slash command's name, this one may contain spaces and uppercase letters."""
    name = command["name"]
    require_length("context menu command name", name, min_length=1, max_length=32)
    for key in ("description", "options"):
        require_condition(not command.get(key), f'context menu command "{name}" cannot have {key}')


def _validate_choices(choices: Sequence[JsonObject]) -> None:
    require_length("choices", choices, max_length=25)
    for choice in choices:
        require_length("choice name", choice["name"], min_length=1, max_length=100)
        if isinstance(choice["value"], str):
            require_length("choice value", choice["value"], max_length=100)
        else:
            _validate_number("choice value", choice["value"])


def _validate_node(
    node: JsonObject, path: str, allowed_subcommand_types: Collection[OptionType]
) -> None:
    """Validate a command, subcommand group, subcommand or option, and its descendants."""
    name = node["name"]
    require_condition(
        _NAME_PATTERN.fullmatch(name) and name == name.lower(), f"{path} is not a valid name"
    )
    require_length(f"description of {path}", node.get("description"), min_length=1, max_length=100)
    _validate_choices(node.get("choices") or ())
    require_condition(
        not (node.get("choices") and node.get("autocomplete")),
        f"{path} cannot have both choices and autocomplete",
    )
    for bound_name in ("min_value", "max_value"):
        _validate_number(f"{bound_name} of {path}", node.get(bound_name) or 0)
    for bound_name in ("min_length", "max_length"):
        bound = node.get(bound_name) or 0
        require_condition(
            0 <= bound <= MAX_STRING_OPTION_LENGTH,
            f"{bound_name} of {path} must be 0 to {MAX_STRING_OPTION_LENGTH}, got {bound}",
        )
    _validate_options(node.get("options") or (), path, allowed_subcommand_types)


def _validate_options(
    options: Sequence[JsonObject], path: str, allowed_subcommand_types: Collection[OptionType]
) -> None:
    require_length(f"options of {path}", options, max_length=25)
    require_unique_values(f"option names of {path}", [option["name"] for option in options])
    required_flags = [bool(option.get("required")) for option in options]
    require_condition(
        required_flags == sorted(required_flags, reverse=True),
        f"required options of {path} must precede optional options",
    )
    subcommand_types = [
        option["type"] for option in options if option["type"] in SUBCOMMAND_OPTION_TYPES
    ]
    require_condition(
        len(subcommand_types) in (0, len(options)), f"{path} mixes subcommands with options"
    )
    require_condition(
        set(subcommand_types) <= set(allowed_subcommand_types),
        f"{path} exceeds the maximum nesting depth",
    )
    for option in options:
        is_group = option["type"] == OptionType.SUBCOMMAND_GROUP
        allowed_child_types = [OptionType.SUBCOMMAND] if is_group else []
        _validate_node(option, f"{path} {option['name']}", allowed_child_types)


def _validate_number(field_name: str, number: float) -> None:
    require_condition(
        abs(number) <= MAX_SAFE_INTEGER,
        f"magnitude of {field_name} must be at most {MAX_SAFE_INTEGER}, got {number}",
    )


def _count_characters(node: JsonObject) -> int:
    """Return the total length of the names, descriptions and values in the subtree of `node`."""
    character_count = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    children = [*(node.get("options") or ()), *(node.get("choices") or ())]
    return character_count + sum(map(_count_characters, children))
