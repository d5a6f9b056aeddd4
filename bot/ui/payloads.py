"""Responses as plain data: messages and modals."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Mapping, NamedTuple, Sequence

from discord import ButtonStyle

from bot.rules.matching import Option
from bot.rules.rulesets.schema import Ruleset
from bot.service.cards import CardKey
from bot.sheets.fields import FieldValue
from bot.ui.custom_ids import CustomId

MAX_TEXT_INPUT_LENGTH = 4000
# The value of a select option that represents None.
NO_SELECTION = "-"


class Button(NamedTuple):
    label: str
    custom_id: CustomId
    style: ButtonStyle = ButtonStyle.secondary


class ButtonLine(NamedTuple):
    """A line of an embed, with buttons that are kept on the same page."""

    text: str
    buttons: Sequence[Button]


Line = str | ButtonLine


class FilePayload(NamedTuple):
    filename: str
    content: bytes


@dataclass
class MessagePayload:
    """All text is Markdown, so user text must already be escaped."""

    content: str
    # Sets the embed's colour.
    ruleset: Ruleset | None = None
    title: str = ""
    lines: Sequence[Line] = ()
    buttons: Sequence[Button] = ()
    is_ephemeral: bool = False
    # The users who must act.
    mentioned_user_ids: Sequence[int] = ()
    # The users who await this result. They are pinged unless they are playing live.
    waiting_user_ids: Sequence[int] = ()
    # Replaces `content` in the message that pings them after an edit.
    notice_content: str = ""
    file: FilePayload | None = None
    # True to edit the message whose component was used, instead of sending a new one.
    is_update: bool = False
    # The button handler that renders this message again. Required if `lines` can exceed one page.
    source: CustomId | None = None
    page_index: int = 0
    # The channel to post in, if it is not the interaction's.
    target_channel_id: int | None = None
    target_parent_channel_id: int | None = None
    # Responds to the interaction instead of a notice, while this is sent as a new message.
    substitute: MessagePayload | None = None
    # The mission whose board this message becomes.
    board_mission_id: int | None = None
    # The row that this message displays. The message is edited when that row changes.
    card_key: CardKey | None = None
    followups: Sequence[MessagePayload] = ()


@dataclass
class TextField:
    key: str
    label: str
    description: str = ""
    is_required: bool = True
    default: str = ""
    placeholder: str = ""
    max_length: int = MAX_TEXT_INPUT_LENGTH
    # The fingerprint of the stored text, which lets a submission detect a concurrent edit.
    fingerprint: str | None = None


@dataclass
class SelectField:
    key: str
    label: str
    options: Sequence[Option]
    description: str = ""
    is_required: bool = True
    default_values: Sequence[str] = ()
    max_values: int = 1


ModalField = TextField | SelectField


@dataclass
class ModalSpec:
    title: str
    custom_id: CustomId
    fields: Sequence[ModalField]


@dataclass
class ModalValues:
    """A submitted modal's values, by field key."""

    texts: Mapping[str, FieldValue] = field(default_factory=dict)
    selections: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def get_text(self, key: str) -> str:
        return self.texts[key].text if key in self.texts else ""

    def get_selection(self, key: str) -> str | None:
        value = next(iter(self.selections.get(key, ())), NO_SELECTION)
        return None if value == NO_SELECTION else value


Response = MessagePayload | ModalSpec
