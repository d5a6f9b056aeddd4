"""Limits on buttons, selects and modals."""

from collections.abc import Sequence

from ..protocol import MAX_TEXT_INPUT_LENGTH, ComponentType, JsonObject
from .constraints import require_condition, require_length, require_unique_values

_LINK_BUTTON_STYLE = 5
_MAX_SELECT_OPTIONS = 25


def validate_action_rows(action_rows: Sequence[JsonObject]) -> None:
    """Validate the `components` of a message."""
    require_length("action rows", action_rows, max_length=5)
    for action_row in action_rows:
        require_condition(
            action_row["type"] == ComponentType.ACTION_ROW,
            f"top-level components must be action rows, got type {action_row['type']}",
        )
        components = action_row["components"]
        require_length("action row components", components, min_length=1, max_length=5)
        for component in components:
            if component["type"] == ComponentType.BUTTON:
                _validate_button(component)
            else:
                require_condition(
                    component["type"] != ComponentType.TEXT_INPUT,
                    "a text input is valid only in a modal",
                )
                require_condition(
                    len(components) == 1, "a select must be the only component in its action row"
                )
                _validate_select(component)
    _validate_custom_ids(
        [
            component
            for action_row in action_rows
            for component in action_row["components"]
            if not component.get("url")
        ]
    )


def validate_modal(modal: JsonObject) -> None:
    """Validate the `data` of a modal callback."""
    require_length("modal title", modal["title"], min_length=1, max_length=45)
    require_length("modal custom_id", modal["custom_id"], min_length=1, max_length=100)
    require_length("modal components", modal["components"], min_length=1, max_length=5)
    fields = [
        _extract_field(component)
        for component in modal["components"]
        if component["type"] != ComponentType.TEXT_DISPLAY
    ]
    for field in fields:
        require_condition(not field.get("disabled"), "a modal component cannot be disabled")
        if field["type"] == ComponentType.TEXT_INPUT:
            _validate_text_input(field)
        else:
            _validate_select(field)
            is_optional = field.get("required") is False
            require_condition(
                is_optional or field.get("min_values", 1),
                "a required select must have min_values of at least 1",
            )
    _validate_custom_ids(fields)


def _extract_field(container: JsonObject) -> JsonObject:
    """Validate a modal's label or action row, and return the text input or select in it."""
    field: JsonObject
    if container["type"] == ComponentType.LABEL:
        field, label = container["component"], container["label"]
        require_length("label description", container.get("description"), max_length=100)
        require_condition(
            not field.get("label"), "a component inside a label component cannot set label"
        )
    else:
        component_types = [component["type"] for component in container["components"]]
        require_condition(
            component_types == [ComponentType.TEXT_INPUT],
            f"a modal action row must contain one text input, got types {component_types}",
        )
        field = container["components"][0]
        label = field.get("label")
    require_length("field label", label, min_length=1, max_length=45)
    return field


def _validate_custom_ids(components: Sequence[JsonObject]) -> None:
    for component in components:
        require_length("custom_id", component.get("custom_id"), min_length=1, max_length=100)
    require_unique_values("custom_id", [component["custom_id"] for component in components])


def _validate_button(button: JsonObject) -> None:
    require_length("button label", button.get("label"), max_length=80)
    require_length("button url", button.get("url"), max_length=512)
    require_condition(
        button.get("label") or button.get("emoji"), "a button must have a label or an emoji"
    )
    require_condition(
        1 <= button["style"] <= _LINK_BUTTON_STYLE,
        f"button style must be 1 to {_LINK_BUTTON_STYLE}, got {button['style']}",
    )
    is_link = button["style"] == _LINK_BUTTON_STYLE
    require_condition(
        is_link == bool(button.get("url")), "url must be set if and only if the style is link"
    )
    require_condition(
        not (is_link and button.get("custom_id")), "a link button cannot have a custom_id"
    )


def _validate_select(select: JsonObject) -> None:
    require_length("select placeholder", select.get("placeholder"), max_length=150)
    min_values, max_values = select.get("min_values", 1), select.get("max_values", 1)
    require_condition(
        0 <= min_values <= max_values and 1 <= max_values <= _MAX_SELECT_OPTIONS,
        f"invalid select bounds: min_values={min_values}, max_values={max_values}",
    )
    if select["type"] != ComponentType.STRING_SELECT:
        return
    options = select.get("options") or ()
    require_length("select options", options, min_length=max_values, max_length=_MAX_SELECT_OPTIONS)
    for option in options:
        require_length("option label", option["label"], min_length=1, max_length=100)
        require_length("option value", option["value"], min_length=1, max_length=100)
        require_length("option description", option.get("description"), max_length=100)
    require_unique_values("option values", [option["value"] for option in options])
    default_labels = [option["label"] for option in options if option.get("default")]
    require_length("default options", default_labels, max_length=max_values)


def _validate_text_input(text_input: JsonObject) -> None:
    require_length("text input placeholder", text_input.get("placeholder"), max_length=100)
    min_length = text_input.get("min_length", 0)
    max_length = text_input.get("max_length", MAX_TEXT_INPUT_LENGTH)
    require_condition(
        0 <= min_length <= max_length <= MAX_TEXT_INPUT_LENGTH,
        f"invalid text input bounds: min_length={min_length}, max_length={max_length}",
    )
    if value := text_input.get("value"):
        require_length("text input value", value, min_length=min_length, max_length=max_length)
