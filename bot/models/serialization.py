"""Conversion of column values and event fields to JSON data."""
from enum import Enum
from typing import Any, Callable, Mapping, TypeVar

from pydantic import BaseModel, Extra

from bot.models.user_text import UserText

# mypy 0.961 cannot express this recursive type.
JSONData = Any

Item = TypeVar("Item")


class ValueObject(BaseModel):
    """An immutable group of fields. Any text from a user must have the type UserText."""

    class Config:
        frozen = True
        extra = Extra.forbid
        copy_on_model_validation = False


def serialize_value(value: object) -> JSONData:
    """Convert `value` to JSON data. JSON data is returned unchanged."""
    if value is None or type(value) in (int, bool, str):
        return value
    if isinstance(value, UserText):
        data = {"text": str(value), "author_id": value.author_id, "channel_id": value.channel_id}
        if value.parent_channel_id:
            data["parent_channel_id"] = value.parent_channel_id
        return data
    if isinstance(value, ValueObject):
        return {name: serialize_value(field) for name, field in value}
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "_asdict"):
        value = getattr(value, "_asdict")()
    if isinstance(value, (tuple, list)):
        return [serialize_value(item) for item in value]
    if isinstance(value, Mapping):
        return {key: serialize_value(item) for key, item in value.items()}
    raise TypeError(f"cannot serialize a value of type {type(value).__name__}")


def create_tuple_parser(
    parse_item: Callable[[JSONData], Item]
) -> Callable[[JSONData], tuple[Item, ...]]:
    return lambda items: tuple(map(parse_item, items))
