"""The dispatcher on the event type, and the phrases that several descriptions share."""
from functools import singledispatch
from typing import Callable

from bot.events.base import map_user_text
from bot.models import RequestStatus, UserText
from bot.models.serialization import ValueObject

CLOSED_PHRASES = {
    RequestStatus.DECLINED: "is declined",
    RequestStatus.WITHDRAWN: "is withdrawn",
    RequestStatus.EXPIRED: "has lapsed",
    RequestStatus.VETOED: "is vetoed",
}


def describe_event(event: ValueObject, format_text: Callable[[UserText], str] = str) -> str:
    """Render `event`, passing each UserText field through `format_text`, e.g. to escape it."""
    return describe_value(map_user_text(event, format_text))


def join_sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def format_optional(template: str, value: str | int) -> str:
    return template.format(value) if value else ""


def format_change(change: int) -> str:
    return f"gains {change}" if change > 0 else f"loses {-change}"


@singledispatch
def describe_value(event: ValueObject) -> str:
    raise TypeError(f"no description is registered for {type(event).__name__}")
