"""Sample events, generated from the field types so that a new event class is covered too."""
import pkgutil
from enum import Enum
from importlib import import_module
from itertools import count
from typing import Literal, get_origin

from pydantic.fields import SHAPE_SINGLETON

import bot.events
from bot.events.base import Event
from bot.events.missions import TraitAdded
from bot.models import Effect, UserText
from bot.models.serialization import ValueObject
from bot.rules.rulesets import RULESETS

# `Event.__subclasses__()` returns only the classes of imported modules.
for module_info in pkgutil.iter_modules(bot.events.__path__, "bot.events."):
    import_module(module_info.name)

EVENT_CLASSES = Event.__subclasses__()


def create_events(event_class):
    """Return a minimal event, a complete one, and one for each variation of a single field."""
    text_indexes = count(1)
    complete_event = _create_instance(event_class, text_indexes)
    fields = event_class.__fields__
    values = dict(complete_event)
    value_sets = [{name: values[name] for name in fields if fields[name].required}, values]
    for name, field in fields.items():
        if not field.required:
            value_sets.append(values | {name: field.default})
        if field.type_ is bool:
            value_sets.append(values | {name: False})
        elif field.type_ is Effect:
            value_sets.extend(
                values | {"ruleset_key": ruleset.key, name: effect}
                for ruleset in RULESETS.values()
                for effect in ruleset.benefits
            )
        elif issubclass(field.type_, Enum):
            value_sets.extend(values | {name: member} for member in field.type_)
    return [event_class(**value_set) for value_set in value_sets]


def list_user_texts(value):
    """Return the non-empty UserText values in `value`, independently of `map_user_text`."""
    if isinstance(value, UserText):
        return [value] if value else []
    if isinstance(value, ValueObject):
        value = tuple(dict(value).values())
    if isinstance(value, tuple):
        return [text for item in value for text in list_user_texts(item)]
    return []


def _create_instance(data_class, text_indexes):
    values = {}
    for name, field in data_class.__fields__.items():
        if field.shape == SHAPE_SINGLETON:
            values[name] = _create_value(field, text_indexes)
        else:
            values[name] = [_create_value(field, text_indexes) for _ in range(2)]
    return data_class(**values)


def _create_value(field, text_indexes):
    if field.type_ is UserText:
        index = next(text_indexes)
        return UserText(f"user-text-{index:02}", 100 + index, 200 + index, 300 + index)
    if get_origin(field.type_) is Literal:
        return field.default
    if issubclass(field.type_, ValueObject):
        return _create_instance(TraitAdded if field.type_ is Event else field.type_, text_indexes)
    if issubclass(field.type_, Enum):
        return next(iter(field.type_))
    if field.name == "ruleset_key":
        return next(iter(RULESETS))
    return {bool: True, int: 2, str: f"plain-{field.name}"}[field.type_]
