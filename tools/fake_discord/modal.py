"""Modals, and client-side validation of text inputs and string selects."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from .errors import ClientValidationError, format_names
from .protocol import MAX_TEXT_INPUT_LENGTH, ComponentType, JsonObject

if TYPE_CHECKING:
    from .member import Member
    from .message import Message

# The text of a text input, or the option labels or option values of a string select.
FieldValue = str | Sequence[str]

_PARAGRAPH_INPUT_STYLE = 2


class InputField:
    """A text input or a string select.

    `default_value` is the prefilled text or the labels of the default options. `min_length` and
    `max_length` bound the character count or the selected option count.
    """

    def __init__(self, component: JsonObject, label: str, description: str | None = None) -> None:
        self.label = label
        self.description = description
        self.custom_id: str = component["custom_id"]
        self.placeholder: str | None = component.get("placeholder")
        self.is_required: bool = component.get("required", True)
        self.is_multiline: bool = component.get("style") == _PARAGRAPH_INPUT_STYLE
        self._options: list[JsonObject] = component.get("options", [])
        self._default_options = [option for option in self._options if option.get("default")]
        self.option_labels: list[str] = [option["label"] for option in self._options]
        self.default_value: FieldValue
        self.min_length: int
        self.max_length: int
        if self._options:
            self.default_value = [option["label"] for option in self._default_options]
            self.min_length = component.get("min_values", 1)
            self.max_length = component.get("max_values", 1)
        else:
            self.default_value = component.get("value") or ""
            self.min_length = component.get("min_length", 0)
            self.max_length = component.get("max_length", MAX_TEXT_INPUT_LENGTH)

    def __repr__(self) -> str:
        return f"<InputField {self.label!r}: {self.default_value!r}>"

    def convert_input(self, user_input: FieldValue | None = None) -> FieldValue:
        """Convert text or option labels to the submitted value. None selects the default."""
        if not self._options:
            return self.default_value if user_input is None else user_input
        if user_input is None:
            return [option["value"] for option in self._default_options]
        queries = [user_input] if isinstance(user_input, str) else user_input
        selected_labels = dict.fromkeys(
            _find_label(query, self.option_labels, "option", str.__contains__) for query in queries
        )
        return [
            self._options[self.option_labels.index(label)]["value"] for label in selected_labels
        ]

    def validate_input(self, user_input: FieldValue | None = None) -> FieldValue:
        """Return `convert_input(user_input)`, or raise if the Discord client would reject it."""
        value = self.convert_input(user_input)
        can_be_empty = not self.is_required or (bool(self._options) and self.min_length == 0)
        if not value and not can_be_empty:
            raise ClientValidationError(f'"{self.label}" is required.')
        if value and not self.min_length <= len(value) <= self.max_length:
            unit = "options" if self._options else "characters"
            raise ClientValidationError(
                f'"{self.label}" must have {self.min_length} to {self.max_length} {unit}, '
                f"got {len(value)}."
            )
        return value


class Modal:
    """A modal displayed to `member`. `source_message` is None if a command opened it."""

    def __init__(self, payload: JsonObject, member: Member, source_message: Message | None) -> None:
        self.title: str = payload["title"]
        self.custom_id: str = payload["custom_id"]
        self.member = member
        self.source_message = source_message
        self.text_displays: list[str] = []
        self.fields: dict[str, InputField] = {}
        for component in payload["components"]:
            if component["type"] == ComponentType.TEXT_DISPLAY:
                self.text_displays.append(component["content"])
            elif component["type"] == ComponentType.LABEL:
                description = component.get("description")
                self._add_field(InputField(component["component"], component["label"], description))
            else:
                text_input = component["components"][0]
                self._add_field(InputField(text_input, text_input["label"]))

    def __repr__(self) -> str:
        return f"<Modal {self.title!r} {list(self.fields)}>"

    def build_values(
        self, inputs: Mapping[str, FieldValue | None], should_validate: bool = True
    ) -> dict[str, FieldValue]:
        """Return every field's value by custom id, given `inputs` by label or label prefix."""
        labels = list(self.fields)
        inputs_by_label = {
            _find_label(query, labels, "field", str.startswith): user_input
            for query, user_input in inputs.items()
        }
        get_field_value = InputField.validate_input if should_validate else InputField.convert_input
        return {
            field.custom_id: get_field_value(field, inputs_by_label.get(label))
            for label, field in self.fields.items()
        }

    def _add_field(self, field: InputField) -> None:
        cached_values = (self.member.mobile_modal_cache or {}).get(self.custom_id, {})
        if not field.option_labels:
            field.default_value = cached_values.get(field.custom_id, field.default_value)
        # Discord allows duplicate labels, so a duplicate's key includes its position.
        is_duplicate = field.label in self.fields
        key = f"{field.label} ({len(self.fields) + 1})" if is_duplicate else field.label
        self.fields[key] = field


def _find_label(
    query: str, labels: list[str], label_type: str, is_match: Callable[[str, str], bool]
) -> str:
    """Return the label equal to `query`, else the only label that satisfies `is_match`."""
    if query in labels:
        return query
    matching_labels = [label for label in labels if is_match(label, query)]
    if len(matching_labels) != 1:
        quantifier = "More than one" if matching_labels else "No"
        raise ClientValidationError(
            f'{quantifier} {label_type} matches "{query}": '
            f"{format_names(matching_labels or labels)}."
        )
    return matching_labels[0]
