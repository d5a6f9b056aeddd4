"""Every event has a description, and `format_text` applies to exactly its user text."""
import re

import pytest

from bot.events.administration import ActionUndone
from bot.events.characters import BeliefAdded
from bot.events.descriptions import describe_event
from bot.events.missions import TraitAdded
from bot.models import UserText
from bot.models.serialization import ValueObject
from tests.events.samples import EVENT_CLASSES, create_events, list_user_texts


def add_brackets(text):
    return f"[{text}]"


@pytest.mark.parametrize("event_class", EVENT_CLASSES)
def test_description_includes_every_user_text_in_some_variant(event_class):
    events = create_events(event_class)
    descriptions = list(map(describe_event, events))
    for description in descriptions:
        assert description and not re.search(r"None|[{}]", description)
    for text in list_user_texts(tuple(events)):
        assert any(text in description for description in descriptions)


@pytest.mark.parametrize("event_class", EVENT_CLASSES)
def test_format_text_applies_once_to_user_text_only(event_class):
    for event in create_events(event_class):
        expected_description = describe_event(event)
        for text in list_user_texts(event):
            expected_description = expected_description.replace(text, add_brackets(text))
        assert describe_event(event, add_brackets) == expected_description


def test_format_text_skips_plain_string_equal_to_user_text():
    event = BeliefAdded(character_name=UserText("Ilsa"), kind="Value", text=UserText("Value"))
    assert describe_event(event, add_brackets) == "[Ilsa] gains the Value “[Value]”."


def test_format_text_receives_attribution_in_nested_event():
    event = ActionUndone(undone_event=TraitAdded(text=UserText("Dust", 1, 2), is_lasting=False))
    description = describe_event(event, lambda text: f"{text.author_id}/{text.channel_id}")
    assert description == "Undone: The scene gains the trait “1/2”."


def test_describe_event_rejects_class_without_description():
    with pytest.raises(TypeError, match="registered for ValueObject"):
        describe_event(ValueObject())
