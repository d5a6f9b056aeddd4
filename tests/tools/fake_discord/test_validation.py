"""Request body validation, with and without the OpenAPI specification."""

import pytest

from tools.fake_discord import ApiError
from tools.fake_discord.protocol import CallbackType, ComponentType, OptionType
from tools.fake_discord.validation import BodyType, openapi, validate_body


def build_button(custom_id="a", **overrides):
    return {
        "type": ComponentType.BUTTON,
        "style": 1,
        "label": "Button",
        "custom_id": custom_id,
        **overrides,
    }


def build_select(*values, **overrides):
    options = [{"label": value, "value": value} for value in values]
    return {
        "type": ComponentType.STRING_SELECT,
        "custom_id": "select",
        "options": options,
        **overrides,
    }


def build_text_input(custom_id="a", **overrides):
    return {"type": ComponentType.TEXT_INPUT, "style": 1, "custom_id": custom_id, **overrides}


def build_message(*action_rows):
    return {
        "components": [
            {"type": ComponentType.ACTION_ROW, "components": components}
            for components in action_rows
        ]
    }


def build_modal_callback(*fields, title="Sheet"):
    labels = [
        {"type": ComponentType.LABEL, "label": "Field", "component": field} for field in fields
    ]
    return {
        "type": CallbackType.MODAL,
        "data": {"title": title, "custom_id": "modal", "components": labels},
    }


def build_command(name, *options):
    """Return a command or subcommand definition. Both have type 1."""
    return {"name": name, "type": 1, "description": "d" * 100, "options": options}


def build_string_option(name, **overrides):
    return {**build_command(name), "type": OptionType.STRING, **overrides}


MAX_SIZE_CHOICES = [{"name": "n" * 100, "value": "v" * 100}] * 25

# Each dict maps the expected error pattern to an invalid body.
INVALID_MESSAGES = {
    "6000": {"embeds": [{"description": "x" * 3001}] * 2},
    "field value": {"embeds": [{"fields": [{"name": "a", "value": "x" * 1025}]}]},
    "parse and list": {"allowed_mentions": {"parse": ["users"], "users": [1]}},
    "action rows": build_message(*([build_button(str(index))] for index in range(6))),
    "unique": build_message([build_button(), build_button()]),
    "custom_id": build_message([build_button("x" * 101)]),
    "button label": build_message([build_button(label="x" * 81)]),
    "only component": build_message([build_button(), build_select("a")]),
    "select options": build_message([build_select("a", max_values=2)]),
}
INVALID_CALLBACKS = {
    "modal title": build_modal_callback(build_text_input(), title="x" * 46),
    "modal components": build_modal_callback(*map(build_text_input, "abcdef")),
    "input value": build_modal_callback(build_text_input(value="abc", max_length=2)),
    "required select": build_modal_callback(build_select("a", min_values=0)),
    "choices": {
        "type": CallbackType.AUTOCOMPLETE_RESULT,
        "data": {"choices": MAX_SIZE_CHOICES + MAX_SIZE_CHOICES[:1]},
    },
}
INVALID_COMMANDS = {
    "valid name": [build_command("Roll")],
    "must precede": [
        build_command("a", build_string_option("b"), build_string_option("c", required=True))
    ],
    "nesting depth": [build_command("a", build_command("b", build_command("c")))],
    "both choices and autocomplete": [
        build_command("a", build_string_option("b", choices=MAX_SIZE_CHOICES, autocomplete=True))
    ],
    "8000": [
        build_command("a", *(build_string_option(name, choices=MAX_SIZE_CHOICES) for name in "bc"))
    ],
}
INVALID_BODY_CASES = [
    pytest.param(body_type, body, expected_error, id=expected_error)
    for body_type, bodies_by_error in (
        (BodyType.MESSAGE, INVALID_MESSAGES),
        (BodyType.CALLBACK, INVALID_CALLBACKS),
        (BodyType.COMMANDS, INVALID_COMMANDS),
    )
    for expected_error, body in bodies_by_error.items()
]


@pytest.mark.parametrize("body_type, body, expected_error", INVALID_BODY_CASES)
def test_validate_body_enforces_limits_without_openapi(
    monkeypatch, body_type, body, expected_error
):
    monkeypatch.setattr(openapi, "load_schemas", lambda: {})
    with pytest.raises(ApiError, match=expected_error):
        validate_body(body_type, body)


@pytest.mark.skipif(not openapi.SPECIFICATION_PATH, reason="DISCORD_OPENAPI_PATH is not set")
def test_validate_body_applies_openapi_schema():
    validate_body(BodyType.MESSAGE, build_message([build_button()]))
    with pytest.raises(ApiError, match=r"components\[0\].disabled"):
        validate_body(BodyType.MESSAGE, build_message([build_button(disabled="no")]))
