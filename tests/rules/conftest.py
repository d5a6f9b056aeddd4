"""An STA mission with Ilsa and Tovan, and a Dune mission with Sefa and Orrin."""
import pytest

from bot.models import UserText
from bot.rules import missions
from bot.rules.rulesets import DUNE, STA
from tests.rules.helpers import GM_ID, ParticipantDriver, create_character, create_mission
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    DUTY_STATEMENT,
    FAITH_STATEMENT,
    OBJECTIVE_DIRECTIVE,
    PROHIBITION_DIRECTIVE,
    PROMISE_VALUE,
    TRUTH_STATEMENT,
)

STA_RATINGS = {"Control": 10, "Daring": 11, "Reason": 8, "Conn": 2, "Security": 4, "Science": 3}
DRIVE_RATINGS = {"Duty": 8, "Faith": 7, "Truth": 6, "Justice": 5, "Power": 4}
SKILL_RATINGS = {"Battle": 6, "Move": 4}
VALUES = [(None, DISTRESS_CALL_VALUE), (None, PROMISE_VALUE)]
STATEMENTS = [("Duty", DUTY_STATEMENT), ("Faith", FAITH_STATEMENT), ("Truth", TRUTH_STATEMENT)]


@pytest.fixture
def mission():
    mission = create_mission(STA)
    missions.add_directive(mission, "Objective", UserText(OBJECTIVE_DIRECTIVE))
    missions.add_directive(mission, "Prohibition", UserText(PROHIBITION_DIRECTIVE))
    return mission


@pytest.fixture
def ilsa(mission):
    return ParticipantDriver(
        mission, create_character(STA, "Ilsa", STA_RATINGS, VALUES, talents=("Steady Hands",))
    )


@pytest.fixture
def tovan(mission):
    return ParticipantDriver(mission, create_character(STA, "Tovan", STA_RATINGS, VALUES))


@pytest.fixture
def raider(mission):
    return ParticipantDriver(
        mission, create_character(STA, "Raider", STA_RATINGS, VALUES, is_npc=True, owner_id=GM_ID)
    )


@pytest.fixture
def dune_mission():
    return create_mission(DUNE)


@pytest.fixture
def sefa(dune_mission):
    return ParticipantDriver(
        dune_mission, create_character(DUNE, "Sefa", DRIVE_RATINGS | SKILL_RATINGS, STATEMENTS)
    )


@pytest.fixture
def orrin(dune_mission):
    return ParticipantDriver(
        dune_mission, create_character(DUNE, "Orrin", DRIVE_RATINGS | SKILL_RATINGS, STATEMENTS)
    )
