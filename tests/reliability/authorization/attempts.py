"""Every possible interaction, derived from the command tree and the component router."""
from dataclasses import fields
from enum import Enum
from itertools import product
from typing import NamedTuple, get_type_hints

from bot.rules.rulesets import RULESETS
from bot.sheets.files import serialize_export
from bot.ui.custom_ids import ActRemotely, CustomId, ShowSheet, serialize_custom_id
from bot.ui.remote_actions import find_card_key
from tests.reliability.authorization.sweep_fixture import create_marked_sheet
from tools.fake_discord import Attachment, Member
from tools.fake_discord.protocol import CommandType, OptionType

CHARACTER_QUERIES = (None, "Ilsa", "Tovan", "Korr", "Varek", "Unseen")
# Every text input accepts at least one of these.
TEXT_INPUTS = ("3", "Duty 8: Tampered", "9+4")
# An option value that is replaced by the member who sends the attempt.
CURRENT_MEMBER = object()

_TABLES_BY_FIELD = {
    "entry_id": ["journal_entries"],
    "request_id": ["dilemmas", "approval_requests"],
}
_VALUES_BY_FIELD = {
    "after_id": [0],
    "before_id": [0, 2**62],
    "message_id": [1],
    "ruleset_key": list(RULESETS),
    "stat": ["", "Faith"],
    "turn_number": [0, 1],
}


class Post(NamedTuple):
    """The target of a message command, which is posted in the channel of the attempt."""

    author: Member
    proxy_name: str | None = None


class Attempt(NamedTuple):
    """A call of a Member method. `name` identifies the command or component that it covers."""

    name: str
    method_name: str
    arguments: tuple
    option_values: dict = {}
    # For a button or a modal. It is never an ActRemotely, but the action inside that.
    action: CustomId | None = None

    async def send_as(self, member):
        option_values = {
            name: member if value is CURRENT_MEMBER else value
            for name, value in self.option_values.items()
        }
        arguments = [
            await value.author.copy_to_channel(member.channel).send_message("Hi", value.proxy_name)
            if isinstance(value, Post)
            else value
            for value in self.arguments
        ]
        return await getattr(member, self.method_name)(*arguments, **option_values)


async def list_command_attempts(fixture, character_ids):
    """Return each command and autocomplete for each character, with currently valid values."""
    queries = [*CHARACTER_QUERIES, *(f"character:{row_id}" for row_id in character_ids)]
    attempts = _list_context_menu_attempts(fixture)
    for command in fixture.gm.discord.invocable_commands.values():
        option = command.options.get("character")
        for query in queries[bool(option.get("required")) :] if option else [None]:
            attempts += await _list_invocations(fixture, command, query)
            attempts += _list_autocomplete_attempts(command, query)
    return list({repr(attempt): attempt for attempt in attempts}.values())


def _list_context_menu_attempts(fixture):
    targets_by_type = {
        CommandType.USER: [fixture.player, fixture.gm],
        CommandType.MESSAGE: [Post(fixture.player), Post(fixture.gm), Post(fixture.gm, "Varek")],
    }
    return [
        Attempt(f"menu {name}", "run_context_menu", (name, target))
        for command_type, targets in targets_by_type.items()
        for name in fixture.gm.discord.get_command_ids(command_type)
        for target in targets
    ]


async def _list_invocations(fixture, command, character_query):
    character_values = {"character": character_query} if character_query else {}
    values_by_option = {
        name: await _list_option_values(fixture, command.name, option, character_values)
        for name, option in command.options.items()
        if name != "character"
    }
    first_values = {name: values[0] for name, values in values_by_option.items()}
    required_values = character_values | {
        name: value for name, value in first_values.items() if command.options[name].get("required")
    }
    variants = [{}, first_values]
    # Each option's other values are tried for one character only, to limit the run time.
    if character_query in (None, "Ilsa"):
        variants += [{name: value} for name in values_by_option for value in values_by_option[name]]
    return [
        Attempt(f"/{command.name}", "run_command", (command.name,), required_values | variant)
        for variant in variants
    ]


def _list_autocomplete_attempts(command, character_query):
    attempts = []
    for name, option in command.options.items():
        if option.get("autocomplete"):
            partial_value = character_query or "" if name == "character" else ""
            has_character_value = character_query and name != "character"
            attempts.append(
                Attempt(
                    f"/{command.name} {name}",
                    "request_autocomplete",
                    (command.name, name, partial_value),
                    {"character": character_query} if has_character_value else {},
                )
            )
    return attempts


async def _list_option_values(fixture, command_name, option, character_values):
    if option.get("autocomplete"):
        values = [
            choice["value"]
            for member in (fixture.gm, fixture.player)
            for choice in await member.request_autocomplete(
                command_name, option["name"], **character_values
            )
        ]
        return list(dict.fromkeys(values))[:4] or ["first"]
    if option.get("choices"):
        return [choice["value"] for choice in option["choices"]]
    sheet = create_marked_sheet(fixture.ruleset_key, "Tampered", "")
    return {
        OptionType.STRING: ["Tampered"],
        OptionType.INTEGER: [1, -1] if option.get("min_value", 0) < 0 else [1],
        OptionType.BOOLEAN: [True, False],
        OptionType.USER: [CURRENT_MEMBER, fixture.gm],
        OptionType.ROLE: [fixture.gm.guild.add_role()],
        OptionType.ATTACHMENT: [Attachment("a.json", serialize_export([sheet]))],
    }[option["type"]]


def list_button_attempts(router, row_ids, draft_ids, _modals):
    return [
        Attempt(f"click {name}", "click_custom_id", (text,), action=action)
        for name, text, action in _generate_actions(router.button_handlers, row_ids, draft_ids)
    ]


def list_modal_attempts(router, row_ids, draft_ids, modals):
    """`modals` is keyed by custom id. A missing id falls back to a modal with the same prefix."""
    modals_by_prefix = {text.partition(":")[0]: modal for text, modal in modals.items()}
    actions = _generate_actions(router.modal_handlers, row_ids, draft_ids)
    # The ids whose modal has opened are first, because they are the likeliest to succeed.
    actions = sorted(actions, key=lambda item: serialize_custom_id(item[2]) not in modals)
    return [
        Attempt(f"submit {name}", "submit_custom_id", (text, _fill_modal(modal, value)), {}, action)
        for name, text, action in actions
        if (modal := modals.get(serialize_custom_id(action)) or modals_by_prefix.get(action.prefix))
        for value in TEXT_INPUTS
    ]


def _generate_actions(id_classes, row_ids, draft_ids):
    """Yield (name, serialized custom id, action) for each action, and again if it can be remote."""
    direct_classes = [id_class for id_class in id_classes if id_class is not ActRemotely]
    for action in _generate_custom_ids(direct_classes, row_ids, draft_ids):
        yield action.prefix, serialize_custom_id(action), action
        if find_card_key(action):
            name = f"{ActRemotely.prefix} {action.prefix}"
            yield name, serialize_custom_id(ActRemotely(action)), action


def _generate_custom_ids(id_classes, row_ids, draft_ids):
    """Yield an instance of each class for every row and draft that it can refer to."""

    def list_field_values(id_class, name):
        field_type = get_type_hints(id_class)[name]
        if name == "draft_id":
            prefix = id_class.prefix
            return [draft_ids[prefix]] if prefix in draft_ids else draft_ids.values()
        if name in _VALUES_BY_FIELD:
            return _VALUES_BY_FIELD[name]
        if name.endswith("_id"):
            tables = _TABLES_BY_FIELD.get(name, [name.removesuffix("_id") + "s"])
            return [*dict.fromkeys(row_id for table in tables for row_id in row_ids[table]), 0]
        if field_type is CustomId:
            return list(map(ShowSheet, row_ids["characters"]))
        if issubclass(field_type, Enum):
            return list(field_type)
        return {int: [0, 2**62], bool: [False, True]}[field_type]

    for id_class in id_classes:
        field_values = [list_field_values(id_class, field.name) for field in fields(id_class)]
        yield from (id_class(*values) for values in product(*field_values))


def _fill_modal(modal, text):
    input_fields = list(modal.fields.values())
    return {
        field.custom_id: field.convert_input(field.default_value or field.option_labels[:1])
        if field.option_labels
        else text * (field.is_required or field is input_fields[0])
        for field in input_fields
    }
