"""Client-side validation of command arguments, and their conversion to interaction data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from . import payloads
from .errors import ClientValidationError, format_names
from .guild import Role
from .member import Member
from .message import Attachment, Message
from .protocol import (
    MAX_SAFE_INTEGER,
    MAX_STRING_OPTION_LENGTH,
    SUBCOMMAND_OPTION_TYPES,
    CommandType,
    JsonObject,
    OptionType,
)

if TYPE_CHECKING:
    from .server import FakeDiscord

OptionValue = str | int | float | bool | Member | Role | Attachment | None

# Option type -> (accepted Python types, description for error messages).
_SCALAR_TYPES: dict[OptionType, tuple[tuple[type, ...], str]] = {
    OptionType.STRING: ((str,), "a string"),
    OptionType.INTEGER: ((int,), "an integer"),
    OptionType.NUMBER: ((int, float), "a number"),
    OptionType.BOOLEAN: ((bool,), "a boolean"),
}


class Command:
    """An invocable command. `path` holds the definitions from the top-level command down to it."""

    def __init__(self, path: tuple[JsonObject, ...]) -> None:
        self.path = path
        self.name = " ".join(definition["name"] for definition in path)
        self.description: str = path[-1].get("description", "")
        self.options: dict[str, JsonObject] = {
            option["name"]: option for option in path[-1].get("options") or ()
        }

    def get_option(self, option_name: str) -> JsonObject:
        """Return the definition of the option `option_name`."""
        if option_name not in self.options:
            raise ClientValidationError(
                f'/{self.name} has no option "{option_name}". '
                f"Options: {format_names(self.options)}."
            )
        return self.options[option_name]

    def build_invocation_data(
        self, discord: FakeDiscord, option_values: Mapping[str, OptionValue]
    ) -> JsonObject:
        """Return the `data` of an application command interaction."""
        for option_name, option in self.options.items():
            if option.get("required") and option_values.get(option_name) is None:
                raise ClientValidationError(f'/{self.name} requires option "{option_name}".')
        return self._build_data(discord, option_values)

    def build_autocomplete_data(
        self,
        discord: FakeDiscord,
        option_name: str,
        partial_value: str,
        option_values: Mapping[str, OptionValue],
    ) -> JsonObject:
        """Return the `data` of an autocomplete interaction with `option_name` focused."""
        option = self.get_option(option_name)
        if not option.get("autocomplete"):
            raise ClientValidationError(
                f'Option "{option_name}" of /{self.name} has no autocomplete.'
            )
        focused_option = {
            "name": option_name,
            "type": option["type"],
            "value": partial_value,
            "focused": True,
        }
        return self._build_data(discord, option_values, focused_option)

    def _build_data(
        self,
        discord: FakeDiscord,
        option_values: Mapping[str, OptionValue],
        focused_option: JsonObject | None = None,
    ) -> JsonObject:
        options: list[JsonObject] = []
        resolved_data: JsonObject = {}
        for option_name, value in option_values.items():
            option = self.get_option(option_name)
            if value is None:
                continue
            if option["type"] in _SCALAR_TYPES:
                wire_value = _convert_scalar(option, value)
            else:
                wire_value = _resolve_entity(discord, option, value, resolved_data)
            options.append({"name": option_name, "type": option["type"], "value": wire_value})
        if focused_option:
            options.append(focused_option)
        root_command, *subcommands = self.path
        for subcommand in reversed(subcommands):
            options = [{"name": subcommand["name"], "type": subcommand["type"], "options": options}]
        interaction_data = {
            "id": root_command["id"],
            "name": root_command["name"],
            "type": CommandType.CHAT_INPUT,
            "options": options,
        }
        if resolved_data:
            interaction_data["resolved"] = resolved_data
        return interaction_data


class ContextMenu(NamedTuple):
    """A user or message command."""

    id: str
    name: str
    type: CommandType

    def build_invocation_data(self, target: Member | Message) -> JsonObject:
        """Return the `data` of the interaction that invokes this command on `target`."""
        if isinstance(target, Member):
            entity_payloads = _build_member_entities(target)
        else:
            entity_payloads = {"messages": target.build_payload()}
        resolved_data: JsonObject = {}
        target_id = _add_resolved_entity(resolved_data, target.id, entity_payloads)
        return {**self._asdict(), "target_id": target_id, "resolved": resolved_data}


def collect_invocable_commands(
    definitions: Iterable[JsonObject], parent_path: tuple[JsonObject, ...] = ()
) -> dict[str, Command]:
    """Return the commands that have no subcommands, keyed by qualified name."""
    commands: dict[str, Command] = {}
    for definition in definitions:
        path = (*parent_path, definition)
        subcommands = [
            option
            for option in definition.get("options") or ()
            if option["type"] in SUBCOMMAND_OPTION_TYPES
        ]
        if subcommands:
            commands.update(collect_invocable_commands(subcommands, path))
        else:
            command = Command(path)
            commands[command.name] = command
    return commands


def _convert_scalar(option: JsonObject, value: OptionValue) -> object:
    """Validate `value` against the option's choices, type and bounds, and return its wire value."""
    option_name = option["name"]
    if choices := option.get("choices"):
        for choice in choices:
            if value in (choice["name"], choice["value"]):
                return choice["value"]
        choice_names = format_names(choice["name"] for choice in choices)
        raise ClientValidationError(f'"{option_name}" must be one of {choice_names}.')
    accepted_types, type_description = _SCALAR_TYPES[option["type"]]
    if type(value) not in accepted_types:
        raise ClientValidationError(f'"{option_name}" must be {type_description}, got {value!r}.')
    if isinstance(value, str):
        min_length = option.get("min_length", 0)
        max_length = option.get("max_length", MAX_STRING_OPTION_LENGTH)
        if not min_length <= len(value) <= max_length:
            raise ClientValidationError(
                f'"{option_name}" must have {min_length} to {max_length} characters, '
                f"got {len(value)}."
            )
    else:
        min_value = option.get("min_value", -MAX_SAFE_INTEGER)
        max_value = option.get("max_value", MAX_SAFE_INTEGER)
        if not min_value <= value <= max_value:
            raise ClientValidationError(
                f'"{option_name}" must be in the range {min_value} to {max_value}, got {value}.'
            )
    return value


def _resolve_entity(
    discord: FakeDiscord, option: JsonObject, value: OptionValue, resolved_data: JsonObject
) -> str:
    """Add the payload of a member, role or attachment to `resolved_data`, and return its id."""
    option_type = OptionType(option["type"])
    if option_type is OptionType.USER and isinstance(value, Member):
        entity_id = value.id
        entity_payloads = _build_member_entities(value)
    elif option_type is OptionType.ROLE and isinstance(value, Role):
        entity_id = value.id
        entity_payloads = {"roles": payloads.build_role(value.id, value.name)}
    elif option_type is OptionType.ATTACHMENT and isinstance(value, Attachment):
        entity_id = discord.store_attachment(value)
        entity_payloads = {"attachments": payloads.build_attachment(discord, entity_id)}
    else:
        raise NotImplementedError(f"Unsupported value for a {option_type.name} option: {value!r}")
    return _add_resolved_entity(resolved_data, entity_id, entity_payloads)


def _build_member_entities(member: Member) -> JsonObject:
    member_payload = member.build_payload()
    return {"users": member_payload.pop("user"), "members": member_payload}


def _add_resolved_entity(
    resolved_data: JsonObject, entity_id: int, entity_payloads: JsonObject
) -> str:
    for entity_type, payload in entity_payloads.items():
        resolved_data.setdefault(entity_type, {})[str(entity_id)] = payload
    return str(entity_id)
