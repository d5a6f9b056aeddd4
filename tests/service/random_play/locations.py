"""The channels and threads in which the simulated missions are played."""
from bot.models.locations import ChannelLocation
from tests.support.service_user import CHANNEL_ID, OTHER_CHANNEL_ID

HOME = ChannelLocation(CHANNEL_ID)
PRIVATE_THREAD = ChannelLocation(11, CHANNEL_ID, is_private_thread=True)
PUBLIC_THREAD = ChannelLocation(12, CHANNEL_ID)
LINKED_CHANNEL = ChannelLocation(30)
LINKED_THREAD = ChannelLocation(31, LINKED_CHANNEL.channel_id)
OTHER_HOME = ChannelLocation(OTHER_CHANNEL_ID)
OTHER_PRIVATE_THREAD = ChannelLocation(21, OTHER_CHANNEL_ID, is_private_thread=True)

PUBLIC_LOCATIONS = (HOME, PUBLIC_THREAD, LINKED_CHANNEL, LINKED_THREAD, OTHER_HOME)
# Keyed by the id of the mission's home channel.
LOCATION_WEIGHTS = {
    CHANNEL_ID: {HOME: 4, PRIVATE_THREAD: 3, PUBLIC_THREAD: 2, LINKED_CHANNEL: 2, LINKED_THREAD: 1},
    OTHER_CHANNEL_ID: {OTHER_HOME: 4, OTHER_PRIVATE_THREAD: 1},
}


def is_channel_public(channel_id):
    return any(location.channel_id == channel_id for location in PUBLIC_LOCATIONS)


def get_scene_location(scene):
    return ChannelLocation(scene.channel_id, scene.parent_channel_id, scene.is_private_thread)


def find_channel_mission_id(snapshot, location):
    """Return the id of the running mission that `location` or its parent belongs to."""
    for channel in snapshot["mission_channels"].values():
        if channel.is_active and channel.channel_id in (
            location.channel_id,
            location.parent_channel_id,
        ):
            return channel.mission_id
    return None
