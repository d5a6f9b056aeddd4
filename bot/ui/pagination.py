"""Splitting a long message into pages that fit Discord's limits."""
from typing import NamedTuple, Sequence

from bot.ui.custom_ids import ShowPage
from bot.ui.markup import get_utf16_length, truncate_utf16
from bot.ui.payloads import Button, ButtonLine, Line, MessagePayload

MAX_PAGE_LENGTH = 4000
MAX_LINE_BUTTONS_PER_PAGE = 20
# Discord allows 25 buttons, of which two are reserved for navigation.
_MAX_CONTENT_BUTTONS = 23


class Page(NamedTuple):
    text: str
    buttons: list[Button]
    footer: str = ""


def get_current_page(payload: MessagePayload) -> Page:
    max_line_buttons = min(MAX_LINE_BUTTONS_PER_PAGE, _MAX_CONTENT_BUTTONS - len(payload.buttons))
    pages = _split_lines(payload.lines, max_line_buttons)
    page_index = min(payload.page_index, len(pages) - 1)
    text = "\n".join(map(_get_line_text, pages[page_index]))
    line_buttons = (button for line in pages[page_index] for button in _get_line_buttons(line))
    buttons = [*payload.buttons, *line_buttons]
    if len(pages) == 1:
        return Page(text, buttons)
    assert payload.source, "a payload that exceeds one page must have a source"
    for label, target_index in (("Previous page", page_index - 1), ("Next page", page_index + 1)):
        if 0 <= target_index < len(pages):
            buttons.append(Button(label, ShowPage(target_index, payload.source)))
    return Page(text, buttons, f"Page {page_index + 1} of {len(pages)}")


def _split_lines(lines: Sequence[Line], max_line_buttons: int) -> list[list[Line]]:
    pages: list[list[Line]] = [[]]
    page_length = button_count = 0
    for line in lines:
        line_length = get_utf16_length(_get_line_text(line)) + 1
        line_button_count = len(_get_line_buttons(line))
        if (
            page_length + line_length > MAX_PAGE_LENGTH
            or button_count + line_button_count > max_line_buttons
        ):
            pages.append([])
            page_length = button_count = 0
        pages[-1].append(line)
        page_length, button_count = page_length + line_length, button_count + line_button_count
    return pages


def _get_line_buttons(line: Line) -> Sequence[Button]:
    return line.buttons if isinstance(line, ButtonLine) else ()


def _get_line_text(line: Line) -> str:
    return truncate_utf16(line if isinstance(line, str) else line.text, MAX_PAGE_LENGTH - 1)
