"""The event base class, and conversion to and from a stored payload."""
from __future__ import annotations

from enum import Enum
from functools import cache, partial
from typing import Any, Callable, ClassVar, TypeVar, cast, get_args, get_origin

from bot.models import UserText
from bot.models.serialization import JSONData, ValueObject, create_tuple_parser, serialize_value

Value = TypeVar("Value")
Object = TypeVar("Object", bound=ValueObject)
_FieldLoader = Callable[[JSONData], object]

_EVENT_CLASSES: dict[str, type[Event]] = {}


class Event(ValueObject):
    """The record of one action. Subclasses pass their stored name as the `event_type` keyword."""

    event_type: ClassVar[str]

    def __init_subclass__(cls, event_type: str) -> None:
        cls.event_type = event_type
        _EVENT_CLASSES[event_type] = cls


def serialize_event(event: ValueObject) -> dict[str, JSONData]:
    """Return the payload. Optional fields that are empty are omitted."""
    return {
        name: _serialize_field(value)
        for name, value in event
        if event.__fields__[name].required or value != event.__fields__[name].default
    }


def parse_event(event_type: str, payload: JSONData) -> Event:
    return _EVENT_CLASSES[event_type].parse_obj(payload)


def load_event(event_type: str, payload: JSONData) -> Event:
    """Like `parse_event`, but several times faster, because it trusts a stored payload."""
    return _load_object(_EVENT_CLASSES[event_type], payload)


def map_user_text(value: Value, transform_text: Callable[[UserText], str]) -> Value:
    """Return a copy of `value` with `transform_text` applied to each non-empty UserText in it."""
    # Testing for ValueObject, an abstract base class, is slow, so the other types come first.
    if value is None or type(value) in (int, bool, str):
        return value
    if isinstance(value, UserText):
        return cast(Value, value.replace_text(transform_text(value)) if value else value)
    if isinstance(value, tuple):
        return cast(Value, tuple([map_user_text(item, transform_text) for item in value]))
    if isinstance(value, ValueObject):
        fields = {name: map_user_text(field, transform_text) for name, field in vars(value).items()}
        return cast(Value, value.construct(**fields))
    return value


def _load_object(object_class: type[Object], payload: JSONData) -> Object:
    defaults, loaders = _inspect_fields(object_class)
    values = defaults | payload
    for name, load_field in loaders.items():
        if payload.get(name) is not None:
            values[name] = load_field(payload[name])
    return object_class.construct(**values)


@cache
def _inspect_fields(
    object_class: type[ValueObject],
) -> tuple[dict[str, object], dict[str, _FieldLoader]]:
    """Return the default of each field, and a loader for each field that is not plain JSON."""
    fields = object_class.__fields__
    loaders = {name: _create_loader(field.outer_type_) for name, field in fields.items()}
    return (
        {name: field.default for name, field in fields.items()},
        {name: loader for name, loader in loaders.items() if loader},
    )


def _create_loader(field_type: Any) -> _FieldLoader | None:
    if get_origin(field_type) is tuple:
        load_item = _create_loader(get_args(field_type)[0])
        return create_tuple_parser(load_item) if load_item else tuple
    if get_origin(field_type):
        return None
    if field_type is UserText:
        return UserText.parse_json
    if field_type is Event:
        return lambda data: load_event(**data)
    if issubclass(field_type, ValueObject):
        return partial(_load_object, field_type)
    return field_type if issubclass(field_type, Enum) else None


def _serialize_field(value: object) -> JSONData:
    if isinstance(value, Event):
        return {"event_type": value.event_type, "payload": serialize_event(value)}
    if isinstance(value, ValueObject):
        return serialize_event(value)
    if isinstance(value, tuple):
        return [_serialize_field(item) for item in value]
    return serialize_value(value)
