"""Conversion of column values to JSON data."""
import pytest

from bot.models import Effect, ResourceChange, UserText
from bot.models.serialization import serialize_value


@pytest.mark.parametrize(
    "value, expected_data",
    [
        (None, None),
        (True, True),
        ("Dust", "Dust"),
        (UserText("Dust", 1), {"text": "Dust", "author_id": 1, "channel_id": None}),
        (Effect.SET_DIE, "set_die"),
        (ResourceChange("Threat", 1, 2), {"name": "Threat", "before": 1, "after": 2}),
        ({"effects": (Effect.REROLL,)}, {"effects": ["reroll"]}),
    ],
)
def test_serialize_value_returns_json_data_idempotently(value, expected_data):
    data = serialize_value(value)
    # Unlike equality, repr distinguishes a str from its enum member.
    assert repr(data) == repr(expected_data)
    assert serialize_value(data) == expected_data


@pytest.mark.parametrize("value", [b"Dust", {"Dust"}, 1.5])
def test_serialize_value_rejects_unsupported_type(value):
    with pytest.raises(TypeError, match=f"of type {type(value).__name__}"):
        serialize_value([value])
