"""Loading a stored event without validation."""
import json

import pytest

from bot.events.base import load_event, serialize_event
from tests.events.samples import EVENT_CLASSES, create_events


@pytest.mark.parametrize("event_class", EVENT_CLASSES)
def test_load_event_inverts_serialize_event(event_class):
    for event in create_events(event_class):
        payload = json.loads(json.dumps(serialize_event(event)))
        loaded_event = load_event(event.event_type, payload)
        # repr includes the classes of nested values, and the payload includes the attribution.
        assert (repr(loaded_event), serialize_event(loaded_event)) == (repr(event), payload)
