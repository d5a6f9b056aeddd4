"""The audiences that can read a text, given the channel in which it was written."""
import pytest

from bot.models import UserText
from bot.models.user_text import SECRET_CHANNEL_ID
from bot.rules.privacy import HIDDEN_TEXT, Audience

AUTHOR_ID, READER_ID = 1, 2
CHANNEL_ID, THREAD_ID, OTHER_CHANNEL_ID = 10, 11, 20

TEXTS = {
    "sheet": UserText("Text", AUTHOR_ID),
    "channel": UserText("Text", AUTHOR_ID, CHANNEL_ID),
    "public thread": UserText("Text", AUTHOR_ID, THREAD_ID, CHANNEL_ID),
    "private thread": UserText("Text", AUTHOR_ID, THREAD_ID),
    "secret": UserText("Text", AUTHOR_ID, SECRET_CHANNEL_ID),
    "no author": UserText("Text", None, THREAD_ID),
}
CHANNEL_KEYS = {"sheet", "channel", "public thread"}
THREAD_KEYS = TEXTS.keys() - {"secret"}
AUDIENCE_CASES = {
    "channel": (Audience([CHANNEL_ID, None]), CHANNEL_KEYS),
    "thread": (Audience([THREAD_ID, CHANNEL_ID]), THREAD_KEYS),
    "other channel": (Audience([OTHER_CHANNEL_ID]), {"sheet"}),
    "public channel": (Audience((), lambda channel_id: channel_id == CHANNEL_ID), CHANNEL_KEYS),
    "all channels public": (Audience([SECRET_CHANNEL_ID], lambda _: True), THREAD_KEYS),
    "author": (Audience(user_id=AUTHOR_ID), TEXTS.keys() - {"no author"}),
    "other user": (Audience(user_id=READER_ID).grant_privilege(AUTHOR_ID), {"sheet"}),
    "privileged user": (Audience(user_id=READER_ID).grant_privilege(READER_ID), TEXTS.keys()),
    "privilege without user": (Audience().grant_privilege(None, READER_ID), {"sheet"}),
}


@pytest.mark.parametrize("audience, expected_keys", AUDIENCE_CASES.values(), ids=AUDIENCE_CASES)
def test_audience_reads_only_permitted_text(audience, expected_keys):
    assert {key for key, text in TEXTS.items() if audience.can_read(text)} == expected_keys


def test_channel_audience_hides_private_thread_text():
    audience = Audience([CHANNEL_ID])
    assert audience.filter_text(TEXTS["private thread"]) == HIDDEN_TEXT
    assert audience.filter_text(TEXTS["public thread"]) == "Text"
