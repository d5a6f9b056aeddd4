"""UserText behaves as a string, and retains its attribution."""
import copy

import pytest

from bot.models.user_text import EMPTY_TEXT, UserText

ATTRIBUTED_TEXT = UserText("Dust", author_id=1, channel_id=2)


def unpack_text(text):
    return str(text), text.author_id, text.channel_id


def test_equality_and_hash_ignore_attribution():
    assert len({ATTRIBUTED_TEXT, UserText("Dust", 3, 4), "Dust"}) == 1


def test_replace_text_retains_attribution():
    assert unpack_text(ATTRIBUTED_TEXT.replace_text("Sand")) == ("Sand", 1, 2)


def test_replace_author_returns_copy_with_same_channel():
    assert unpack_text(ATTRIBUTED_TEXT.replace_author(3)) == ("Dust", 3, 2)
    assert ATTRIBUTED_TEXT.author_id == 1


def test_replace_author_leaves_empty_text_unattributed():
    assert unpack_text(EMPTY_TEXT.replace_author(3)) == ("", None, None)


@pytest.mark.parametrize("copy_value", [copy.copy, copy.deepcopy])
def test_copy_retains_attribution(copy_value):
    assert unpack_text(copy_value(ATTRIBUTED_TEXT)) == ("Dust", 1, 2)


@pytest.mark.parametrize(
    "data", [ATTRIBUTED_TEXT, {"text": "Dust", "author_id": 1, "channel_id": 2}]
)
def test_parse_json_accepts_instance_or_json_object(data):
    assert unpack_text(UserText.parse_json(data)) == ("Dust", 1, 2)


@pytest.mark.parametrize("data", ["Dust", None, ["Dust", 1, 2]])
def test_parse_json_rejects_other_types(data):
    with pytest.raises(TypeError, match=f"got {type(data).__name__}"):
        UserText.parse_json(data)
