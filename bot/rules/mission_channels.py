"""The channels, threads and forums in which a mission is played."""
from typing import Callable

from bot.models import ApprovalRequest, Mission, MissionChannel, Scene
from bot.models.locations import ChannelLocation
from bot.models.scenes import list_open_scenes
from bot.models.task_calls import list_pending_task_calls
from bot.rules import limits, requests, scenes
from bot.rules.errors import RuleError


def contains_location(mission: Mission, location: ChannelLocation) -> bool:
    """Return whether `location` is, or is a thread of, the home channel or a linked one."""
    channel_ids = (location.channel_id, location.parent_channel_id)
    # The first test usually saves the query for `mission.channels`.
    return mission.channel_id in channel_ids or any(
        channel.channel_id in channel_ids for channel in mission.channels
    )


def is_channel_deleted(mission: Mission, channel_id: int) -> bool:
    """Return whether `channel_id` is a deleted home or linked channel of a running `mission`."""
    return mission.is_running and any(
        channel.channel_id == channel_id and not channel.is_active for channel in mission.channels
    )


def get_default_location(mission: Mission) -> ChannelLocation:
    """Return the home channel or, once that is deleted, the location of an open scene if any."""
    if is_channel_deleted(mission, mission.channel_id):
        for scene in list_open_scenes(mission):
            if not scene.is_private_thread:
                return scene.location
    return ChannelLocation(mission.channel_id)


def add_channel(mission: Mission, channel_id: int, parent_channel_id: int | None) -> None:
    if sum(channel.is_active for channel in mission.channels) > limits.MAX_LINKED_CHANNELS:
        raise RuleError(
            f"{limits.MAX_LINKED_CHANNELS} places are linked, which is the limit. "
            "Unlink one with /mission link remove."
        )
    mission.channels.append(
        MissionChannel(
            guild_id=mission.guild_id, channel_id=channel_id, parent_channel_id=parent_channel_id
        )
    )


def vacate_locations(
    mission: Mission, is_vacated: Callable[[ChannelLocation], bool]
) -> list[Scene]:
    """Close and return the scenes in vacated locations, and relocate their requests."""
    closed_scenes = [scene for scene in list_open_scenes(mission) if is_vacated(scene.location)]
    for scene in closed_scenes:
        scenes.close_scene(scene)
    for request in requests.list_pending_requests(mission):
        if not is_vacated(request.location):
            continue
        if isinstance(request, ApprovalRequest):
            request.location = get_default_location(mission)
        else:
            request.scene.set_location(get_default_location(mission))
    for call in list_pending_task_calls(mission):
        if is_vacated(call.location):
            call.location = get_default_location(mission)
    return closed_scenes
