"""Shared fixtures: a database, the bot connected to the fake Discord, and guild members."""

import gc
import logging

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from bot.service.game_service import GameService
from bot.storage.database import Database
from bot.ui import board_updater
from tools.dice import ScriptedRandom
from tools.fake_discord import FakeDiscord
from tools.in_process_bot import run_bot_in_process
from tools.scenarios import start_dune_mission, start_sta_mission

pytest_plugins = ["tests.support.databases"]

BOARD_DEBOUNCE_SECONDS = 0.02


class ErrorLog:
    """The records of level ERROR or higher that are logged during the test's call phase."""

    def __init__(self, caplog):
        self._caplog = caplog
        self._consumed_records = []

    def consume_records(self):
        """Return the error records that no previous call has returned."""
        new_records = [
            record
            for record in self._caplog.get_records("call")
            if record.levelno >= logging.ERROR and record not in self._consumed_records
        ]
        self._consumed_records.extend(new_records)
        return new_records


def pytest_addoption(parser):
    parser.addoption(
        "--soak", action="store_true", help="run crash and property tests at full iteration counts"
    )


def pytest_collection_modifyitems(items):
    # A slow test that starts last would leave the other workers idle.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/reliability/"))
    # Full collections would otherwise keep traversing the imported modules.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_configure(config):
    hypothesis_settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=400 if config.getoption("soak") else 20,
        suppress_health_check=HealthCheck.all(),
    )
    hypothesis_settings.load_profile("seeded")


@pytest.fixture
def is_soak(request):
    return request.config.getoption("soak")


@pytest.fixture
def dice():
    return ScriptedRandom()


@pytest.fixture
async def service(database_url, dice):
    database = Database(database_url)
    yield GameService(database, dice)
    await database.close()


@pytest.fixture
async def discord():
    """A fake Discord. The test fails if the bot causes an avoidable API error."""
    async with FakeDiscord() as fake_discord:
        yield fake_discord
    assert not fake_discord.api_errors


@pytest.fixture
def error_log(caplog):
    """An ErrorLog. The test fails if it leaves an error record unconsumed."""
    error_log = ErrorLog(caplog)
    yield error_log
    assert not error_log.consume_records()


@pytest.fixture
async def bot(discord, service, error_log, monkeypatch):
    monkeypatch.setattr(board_updater, "DEBOUNCE_SECONDS", BOARD_DEBOUNCE_SECONDS)
    async with run_bot_in_process(discord, service) as running_bot:
        yield running_bot


@pytest.fixture
def guild(discord, bot):
    return discord.add_guild()


@pytest.fixture
def gm(guild):
    return guild.add_member("gm")


@pytest.fixture
def player(guild):
    return guild.add_member("ann")


@pytest.fixture
def other_player(guild):
    return guild.add_member("ben")


@pytest.fixture
def admin(guild):
    return guild.add_member("admin", can_manage_guild=True)


@pytest.fixture
async def sta_board(gm, player, other_player):
    """The board of an active STA mission: `player` plays Ilsa, and `other_player` plays Tovan."""
    return await start_sta_mission(gm, player, other_player)


@pytest.fixture
async def dune_board(gm, player, other_player):
    """The board of an active Dune mission: `player` plays Sefa, and `other_player` plays Orrin."""
    return await start_dune_mission(gm, player, other_player)
