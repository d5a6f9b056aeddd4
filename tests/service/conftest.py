"""ServiceUser fixtures that override the fake Discord's members, and running missions."""
import pytest

from bot.rules.rulesets import DUNE, STA
from bot.service import mission_start
from tests.support.service_user import OTHER_CHANNEL_ID, create_service_user
from tools.sample_data import (
    ILSA_SHEET,
    OBJECTIVE_DIRECTIVE,
    ORRIN_SHEET,
    PROHIBITION_DIRECTIVE,
    SEFA_SHEET,
    TOVAN_SHEET,
)


@pytest.fixture
def gm(service):
    return create_service_user(service, "gm", 1)


@pytest.fixture
def other_gm(service):
    """A user who acts in OTHER_CHANNEL_ID."""
    return create_service_user(service, "other gm", 2).switch_channel(OTHER_CHANNEL_ID)


@pytest.fixture
def player(service):
    return create_service_user(service, "ann", 3)


@pytest.fixture
def other_player(service):
    return create_service_user(service, "ben", 4)


@pytest.fixture
async def sta_mission(gm, player, other_player):
    """A running STA mission: `player` plays Ilsa, and `other_player` plays Tovan."""
    directives = [("Objective", OBJECTIVE_DIRECTIVE), ("Prohibition", PROHIBITION_DIRECTIVE)]
    mission, _ = await gm.write(mission_start.start_mission, "The Silent Relay", STA, directives)
    await player.join_with_new_character(ILSA_SHEET)
    await other_player.join_with_new_character(TOVAN_SHEET)
    return mission


@pytest.fixture
async def dune_mission(gm, player, other_player):
    """A running Dune mission: `player` plays Sefa, and `other_player` plays Orrin."""
    mission, _ = await gm.write(mission_start.start_mission, "The Salt Ledger", DUNE)
    await player.join_with_new_character(SEFA_SHEET, DUNE)
    await other_player.join_with_new_character(ORRIN_SHEET, DUNE)
    return mission
