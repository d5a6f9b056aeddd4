"""The channels of a mission: membership, the link limit, and vacating a location."""
import pytest

from bot.models import RequestStatus
from bot.models.locations import ChannelLocation
from bot.models.scenes import list_open_scenes
from bot.rules import limits, mission_channels, missions
from tests.rules.helpers import HOME, THREAD, expect_rule_error
from tools.sample_data import DISTRESS_CALL_VALUE, PROMISE_VALUE

FORUM_ID, OTHER_CHANNEL_ID, LINKED_THREAD_ID = 20, 30, 31
LOCATION_CASES = {
    "home channel": (HOME, True),
    "thread of home channel": (THREAD, True),
    "post of linked forum": (ChannelLocation(21, FORUM_ID), True),
    "linked thread": (ChannelLocation(LINKED_THREAD_ID, OTHER_CHANNEL_ID), True),
    "parent of linked thread": (ChannelLocation(OTHER_CHANNEL_ID), False),
    "sibling of linked thread": (ChannelLocation(32, OTHER_CHANNEL_ID), False),
}


@pytest.fixture(autouse=True)
def add_channels(mission):
    mission_channels.add_channel(mission, HOME.channel_id, None)
    mission_channels.add_channel(mission, FORUM_ID, None)
    mission_channels.add_channel(mission, LINKED_THREAD_ID, OTHER_CHANNEL_ID)


@pytest.mark.parametrize("location, is_expected", LOCATION_CASES.values(), ids=LOCATION_CASES)
def test_mission_contains_its_channels_and_their_threads(mission, location, is_expected):
    assert mission_channels.contains_location(mission, location) is is_expected


def test_link_limit_excludes_home_and_inactive_channels(mission):
    for index in range(limits.MAX_LINKED_CHANNELS - 2):
        mission_channels.add_channel(mission, 100 + index, None)
    with expect_rule_error("100 places are linked"):
        mission_channels.add_channel(mission, 99, None)
    mission.channels[-1].is_active = False
    mission_channels.add_channel(mission, 99, None)
    assert mission_channels.contains_location(mission, ChannelLocation(99))


def test_mission_end_deactivates_channels(mission):
    missions.end_mission(mission)
    assert [channel.is_active for channel in mission.channels] == [False] * 3


def test_vacating_closes_only_scenes_in_vacated_locations(mission, ilsa):
    home_scene, thread_scene = ilsa.scene, ilsa.switch_location(THREAD).scene
    assert mission_channels.vacate_locations(mission, THREAD.__eq__) == [thread_scene]
    assert list_open_scenes(mission) == [home_scene]


def test_vacating_moves_only_affected_offers_to_home_channel(mission, ilsa):
    post = ChannelLocation(21, FORUM_ID)
    thread_offer = ilsa.switch_location(THREAD).receive_offer(DISTRESS_CALL_VALUE)
    post_offer = ilsa.switch_location(post).receive_offer(PROMISE_VALUE)
    mission_channels.vacate_locations(mission, THREAD.__eq__)
    assert (thread_offer.location, post_offer.location) == (HOME, post)
    assert thread_offer.status is RequestStatus.AWAITING_ANSWER
