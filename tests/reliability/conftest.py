"""Fixtures for the bot as a subprocess, and timeouts that tolerate a loaded machine."""
import pytest

from bot.ui import dispatcher
from tests.reliability.helpers import TIMEOUT_SECONDS
from tools.fake_discord import BotProcess, FakeDiscord


@pytest.fixture(autouse=True)
def extend_timeouts(monkeypatch):
    """Response and deferral timeouts of TIMEOUT_SECONDS. Tests of a timeout override them."""
    monkeypatch.setattr(FakeDiscord, "acknowledgement_timeout_seconds", TIMEOUT_SECONDS)
    monkeypatch.setattr(FakeDiscord, "deferred_response_timeout_seconds", TIMEOUT_SECONDS)
    monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", TIMEOUT_SECONDS)


@pytest.fixture
def process_factory(discord, database_url, tmp_path, pytestconfig):
    """A function that creates a BotProcess on `database_url`, with `settings` as overrides."""
    environment = {
        "DATABASE_URL": database_url.render_as_string(hide_password=False),
        "PYTHONPATH": pytestconfig.rootpath,
    }
    return lambda **settings: BotProcess(discord, tmp_path, environment=environment | settings)


@pytest.fixture
async def process(process_factory):
    async with process_factory() as process:
        yield process
        # A graceful shutdown would wait for board updates.
        await process.kill_process()
