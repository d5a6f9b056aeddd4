import pytest

from bot.ui import dispatcher
from tools.fake_discord import FakeDiscord

EXTENDED_TIMEOUT_SECONDS = 60


@pytest.fixture(autouse=True)
def extend_timeouts(monkeypatch):
    """Set both timeouts to EXTENDED_TIMEOUT_SECONDS, so slow file processing is not deferred."""
    monkeypatch.setattr(FakeDiscord, "acknowledgement_timeout_seconds", EXTENDED_TIMEOUT_SECONDS)
    monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", EXTENDED_TIMEOUT_SECONDS)
