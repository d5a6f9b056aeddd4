"""Conversion of events to and from their stored payloads."""
import json

import pytest
from pydantic import ValidationError

from bot.events.administration import ActionUndone
from bot.events.base import map_user_text, parse_event, serialize_event
from bot.events.missions import MomentumChanged, TraitAdded
from bot.models import UserText
from tests.events.samples import EVENT_CLASSES, create_events, list_user_texts


def list_attributed_texts(event):
    return [
        (str(text), text.author_id, text.channel_id, text.parent_channel_id)
        for text in list_user_texts(event)
    ]


@pytest.mark.parametrize("event_class", EVENT_CLASSES)
def test_event_round_trips_through_json_with_attribution(event_class):
    for event in create_events(event_class):
        payload = json.loads(json.dumps(serialize_event(event)))
        parsed_event = parse_event(event.event_type, payload)
        # Unlike equality, repr includes the classes of the event and of its nested values.
        assert repr(parsed_event) == repr(event)
        assert list_attributed_texts(parsed_event) == list_attributed_texts(event)


def test_payload_omits_optional_fields_with_default_values():
    assert serialize_event(MomentumChanged(change=0, overflow=0)) == {"change": 0}


def test_payload_stores_nested_event_with_type_and_attribution():
    event = ActionUndone(undone_event=TraitAdded(text=UserText("Dust", 1, 2), is_lasting=False))
    assert serialize_event(event) == {
        "undone_event": {
            "event_type": "trait_added",
            "payload": {
                "text": {"text": "Dust", "author_id": 1, "channel_id": 2},
                "is_lasting": False,
            },
        }
    }


@pytest.mark.parametrize(
    "payload, error_pattern",
    [
        ({"change": 1, "reason": "Unattributed"}, "expected UserText"),
        ({"change": 1, "unknown_field": 1}, "extra fields"),
        ({}, "field required"),
    ],
)
def test_parse_event_rejects_invalid_payload(payload, error_pattern):
    with pytest.raises(ValidationError, match=error_pattern):
        parse_event("momentum_changed", payload)


@pytest.mark.parametrize("event_class", EVENT_CLASSES)
def test_map_user_text_returns_copy_with_same_attribution(event_class):
    for event in create_events(event_class):
        original_texts = list_attributed_texts(event)
        expected_texts = [(text.upper(), *attribution) for text, *attribution in original_texts]
        assert list_attributed_texts(map_user_text(event, str.upper)) == expected_texts
        assert list_attributed_texts(event) == original_texts
