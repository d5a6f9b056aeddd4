"""Renders messages and modals as fixed-width plain text. Widths are in columns."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from tools.fake_discord import InputField, Message, Modal, markup
from tools.fake_discord.message import get_button_label
from tools.fake_discord.protocol import ComponentType, JsonObject

_LEFT_BORDER = "▌ "
# Matches bold, italics and heading prefixes. Strikethrough marks crossed-out text, so it is kept.
_EMPHASIS_PATTERN = re.compile(
    r"(?P<literal>\\.|(?P<fence>`{1,3}).+?(?P=fence))"
    r"|(?P<delimiter>\*{1,3}|(?<!\w)_{1,2})(?=\S)(?P<content>(?:\\.|[^\\])+?)(?P=delimiter)"
    r"|^(?:-#|#{1,3}) ",
    re.DOTALL | re.MULTILINE,
)


def render_message(message: Message, width: int) -> str:
    """Render the content, embeds, attachments and components of `message`."""
    names_by_id = message.channel.discord.names_by_id
    lines = []
    if message.content:
        lines += _wrap_text(_render_markup(message.content, names_by_id), width)
    if message.is_loading:
        lines.append("Thinking…")
    for embed_index, embed in enumerate(message.embeds):
        if embed_index:
            lines.append("")
        lines += _render_embed(embed, names_by_id, width)
    for filename, content in message.files.items():
        lines += _wrap_text(f"File: {filename} ({len(content):,} bytes)", width)
    for action_row in message.action_rows:
        if action_row[0]["type"] == ComponentType.BUTTON:
            lines += _render_buttons(action_row, width)
        else:
            lines += _render_select_menu(action_row[0], width)
    if message.is_ephemeral:
        lines += _wrap_text("(only you can see this)", width)
    return "\n".join(line.rstrip() for line in lines)


def render_modal(modal: Modal, width: int) -> str:
    """Render the title, text displays and fields of `modal`."""
    content_width = width - len(_LEFT_BORDER)
    names_by_id = modal.member.discord.names_by_id
    lines = _wrap_text(f"Modal: {modal.title}", content_width)
    for text_display in modal.text_displays:
        lines += _wrap_text(_render_markup(text_display, names_by_id), content_width)
    for field in modal.fields.values():
        lines += ["", *_render_field(field, content_width)]
    return "\n".join((_LEFT_BORDER + line).rstrip() for line in lines)


def _render_embed(embed: JsonObject, names_by_id: Mapping[int, str], width: int) -> list[str]:
    lines: list[str] = []
    for part_name, text in markup.get_embed_parts(embed):
        if lines and part_name in ("field name", "footer"):
            lines.append(_LEFT_BORDER)
        rendered_text = markup.render_part(part_name, text, names_by_id, _render_markup)
        lines += _wrap_text(rendered_text, width, _LEFT_BORDER)
    return lines


def _render_buttons(buttons: Sequence[JsonObject], width: int) -> list[str]:
    lines: list[str] = []
    for button in buttons:
        label = get_button_label(button)
        button_text = f"( {label} )" if button.get("disabled") else f"[ {label} ]"
        if lines and len(lines[-1]) + 1 + len(button_text) <= width:
            lines[-1] += f" {button_text}"
        else:
            lines += _wrap_text(button_text, width)
    return lines


def _render_select_menu(component: JsonObject, width: int) -> list[str]:
    field = InputField(component, component.get("placeholder") or "Make a selection")
    return _wrap_text(f"[ {field.label} ▾ ]", width) + _render_options(field, width)


def _render_field(field: InputField, width: int) -> list[str]:
    lines = _wrap_text(field.label + ("" if field.is_required else " (optional)"), width)
    if field.description:
        lines += _wrap_text(field.description, width)
    if not isinstance(field.default_value, str):
        return lines + _render_options(field, width)
    placeholder_text = f"({field.placeholder})" if field.placeholder else ""
    return lines + _wrap_text(field.default_value or placeholder_text, width, "> ")


def _render_options(field: InputField, width: int) -> list[str]:
    lines = []
    for position, label in enumerate(field.option_labels, 1):
        selection_marker = "x" if label in field.default_value else " "
        lines += _wrap_text(f"({selection_marker}) {position}. {label}", width, "  ")
    return lines


def _render_markup(text: str, names_by_id: Mapping[int, str]) -> str:
    return markup.render_text(_strip_emphasis(text), names_by_id)


def _strip_emphasis(text: str) -> str:
    return _EMPHASIS_PATTERN.sub(
        lambda match: match["literal"] or _strip_emphasis(match["content"] or ""), text
    )


def _wrap_text(text: str, width: int, line_prefix: str = "") -> list[str]:
    return [
        line_prefix + wrapped_line
        for line in text.split("\n")
        for wrapped_line in textwrap.wrap(line, width - len(line_prefix)) or [""]
    ]
