"""Conversion between payloads and discord.py's objects."""
from io import BytesIO
from secrets import token_hex
from typing import Any, Sequence

import discord
from discord import ui

from bot.models.serialization import JSONData
from bot.sheets.fields import FieldValue
from bot.ui.custom_ids import serialize_custom_id
from bot.ui.markup import format_mention, get_utf16_length, truncate_utf16
from bot.ui.pagination import get_current_page
from bot.ui.payloads import (
    MAX_TEXT_INPUT_LENGTH,
    Button,
    MessagePayload,
    ModalSpec,
    ModalValues,
    SelectField,
    TextField,
)

MAX_OPTION_COUNT = 25
MAX_OPTION_LENGTH = 100
_MAX_CONTENT_LENGTH = 2000
_MAX_EMBED_TITLE_LENGTH = 256
_MAX_BUTTON_LABEL_LENGTH = 80
_MAX_MODAL_TITLE_LENGTH = 45
_MAX_DESCRIPTION_LENGTH = 100
# A text field with a higher max_length is multiline.
_MAX_SINGLE_LINE_LENGTH = 100
_NONCE_SEPARATOR = ":~"


def build_message_arguments(payload: MessagePayload, *, is_edit: bool = False) -> dict[str, Any]:
    """Return the keyword arguments for discord.py's send methods, or for its edit methods."""
    page = get_current_page(payload)
    embeds = []
    if page.text or payload.title:
        embed = discord.Embed(
            title=truncate_utf16(payload.title, _MAX_EMBED_TITLE_LENGTH),
            description=page.text,
            colour=payload.ruleset.colour if payload.ruleset else None,
        )
        embeds.append(embed.set_footer(text=page.footer) if page.footer else embed)
    content = " ".join([*map(format_mention, payload.mentioned_user_ids), payload.content])
    arguments: dict[str, object] = {
        "content": truncate_utf16(content, _MAX_CONTENT_LENGTH),
        "embeds": embeds,
    }
    if page.buttons or is_edit:
        arguments["view"] = _build_view(page.buttons)
    if payload.mentioned_user_ids:
        users = [discord.Object(user_id) for user_id in payload.mentioned_user_ids]
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users)
    if payload.file:
        file = discord.File(BytesIO(payload.file.content), payload.file.filename)
        arguments["attachments" if is_edit else "files"] = [file]
    return arguments


def build_modal(spec: ModalSpec) -> ui.Modal:
    title = truncate_utf16(spec.title, _MAX_MODAL_TITLE_LENGTH)
    # Mobile clients cache a modal's values by custom id, and would show them in the next one.
    custom_id = f"{serialize_custom_id(spec.custom_id)}{_NONCE_SEPARATOR}{token_hex(4)}"
    modal = ui.Modal(title=title, custom_id=custom_id)
    for field in spec.fields:
        component = _build_select(field) if isinstance(field, SelectField) else _build_input(field)
        description = truncate_utf16(field.description, _MAX_DESCRIPTION_LENGTH) or None
        modal.add_item(ui.Label(text=field.label, description=description, component=component))
    # discord.py does not store a stopped modal or view. The router dispatches by custom id.
    modal.stop()
    return modal


def remove_modal_nonce(custom_id: str) -> str:
    return custom_id.partition(_NONCE_SEPARATOR)[0]


def parse_modal_values(rows: Sequence[JSONData]) -> ModalValues:
    texts, selections = {}, {}
    for row in rows:
        for component in row.get("components") or [row["component"]]:
            key, _, fingerprint = component["custom_id"].partition(":")
            if "values" in component:
                selections[key] = component["values"]
            else:
                texts[key] = FieldValue(component.get("value") or "", fingerprint or None)
    return ModalValues(texts, selections)


def _build_view(buttons: Sequence[Button]) -> ui.View:
    view = ui.View(timeout=None)
    for label, custom_id, style in buttons:
        label = truncate_utf16(label, _MAX_BUTTON_LABEL_LENGTH)
        view.add_item(ui.Button(label=label, custom_id=serialize_custom_id(custom_id), style=style))
    view.stop()
    return view


def _build_input(field: TextField) -> ui.TextInput[ui.Modal]:
    is_multiline = field.max_length > _MAX_SINGLE_LINE_LENGTH
    return ui.TextInput(
        custom_id=f"{field.key}:{field.fingerprint}" if field.fingerprint else field.key,
        style=discord.TextStyle.long if is_multiline else discord.TextStyle.short,
        default=field.default or None,
        placeholder=field.placeholder or None,
        required=field.is_required,
        max_length=min(
            MAX_TEXT_INPUT_LENGTH, max(field.max_length, get_utf16_length(field.default))
        ),
    )


def _build_select(field: SelectField) -> ui.Select[ui.Modal]:
    options = [
        discord.SelectOption(
            label=truncate_utf16(option.label, MAX_OPTION_LENGTH),
            value=option.value,
            default=option.value in field.default_values,
        )
        for option in field.options[:MAX_OPTION_COUNT]
    ]
    return ui.Select(
        custom_id=field.key,
        options=options,
        required=field.is_required,
        min_values=int(field.is_required),
        max_values=min(field.max_values, len(options)),
    )
