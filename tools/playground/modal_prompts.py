"""Prompts for the fields of a modal, one at a time."""

from collections.abc import Awaitable, Callable, Iterable

from tools.fake_discord import ClientValidationError, InputField, Modal
from tools.fake_discord.modal import FieldValue

# Takes a prompt, and returns a line of input.
LineReader = Callable[[str], Awaitable[str]]
TextWriter = Callable[[str], object]

CLEAR_TOKEN = "-"
CANCEL_TOKEN = "/cancel"


async def prompt_for_inputs(
    modal: Modal, read_line: LineReader, write_text: TextWriter
) -> dict[str, FieldValue | None]:
    """Return the input for each field of `modal` by label. None selects the default value."""
    return {
        label: await _prompt_for_field(field, read_line, write_text)
        for label, field in modal.fields.items()
    }


def enumerate_labels(labels: Iterable[str]) -> dict[str, str]:
    """Return `labels` keyed by their one-based position, as a string."""
    return {str(position): label for position, label in enumerate(labels, 1)}


def parse_selection(field: InputField, text: str) -> list[str]:
    """Convert the comma-separated positions or labels in `text` to option labels."""
    is_single_token = field.max_length == 1 or text in field.option_labels
    tokens = [text] if is_single_token else text.split(",")
    labels_by_token = {label.lower(): label for label in field.option_labels}
    labels_by_token |= enumerate_labels(field.option_labels)
    return [labels_by_token.get(token.lower(), token) for token in map(str.strip, tokens) if token]


async def _prompt_for_field(
    field: InputField, read_line: LineReader, write_text: TextWriter
) -> FieldValue | None:
    """Prompt until the input is valid, so that a validation error keeps the other inputs."""
    while True:
        user_input = _parse_input(field, await _read_field_text(field, read_line))
        try:
            field.validate_input(user_input)
        except ClientValidationError as error:
            write_text(str(error))
        else:
            return user_input


def _parse_input(field: InputField, text: str) -> FieldValue | None:
    if not text:
        return None
    if text == CLEAR_TOKEN:
        text = ""
    return parse_selection(field, text) if field.option_labels else text


async def _read_field_text(field: InputField, read_line: LineReader) -> str:
    prompt_suffix = " (end with a blank line)" if field.is_multiline else ""
    prompt = f"{field.label}{prompt_suffix}: "
    lines: list[str] = []
    while line := (await read_line("… " if lines else prompt)).strip():
        if line == CANCEL_TOKEN:
            raise ClientValidationError("The modal was cancelled.")
        lines.append(line)
        if not field.is_multiline or lines == [CLEAR_TOKEN]:
            break
    return "\n".join(lines)
