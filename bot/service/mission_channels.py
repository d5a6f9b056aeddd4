"""Linking and unlinking a mission's channels, and handling their deletion."""
from bot.events.missions import ChannelDeleted, ChannelLinked
from bot.models import Mission
from bot.models.locations import ChannelLocation
from bot.rules import mission_channels, permissions
from bot.rules.errors import RuleError
from bot.rules.matching import Option, resolve_query
from bot.rules.rulesets import get_ruleset
from bot.rules.text import format_list
from bot.service import guilds, missions, resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork


def create_mission_option(mission: Mission) -> Option:
    return Option(mission.title, f"mission:{mission.id}", [mission.title])


def link_channel(uow: UnitOfWork, mission_query: str | None, is_forum: bool) -> ActionResult:
    """Link the current channel or thread or, if `is_forum`, the forum of the current post."""
    mission, location = _resolve_own_mission(uow, mission_query), _get_target(uow, is_forum)
    if is_forum:
        current_mission = _find_forum_mission(uow, location.channel_id, mission)
    else:
        current_mission = uow.missions.find_running()
    if current_mission is mission:
        raise RuleError(f"This is already part of “{mission.title}”.")
    if current_mission:
        raise RuleError(
            f"Another {get_ruleset(current_mission).mission_noun} is played here. "
            "Link a place that is free, or ask its GM."
        )
    is_public = uow.actor.is_channel_public
    if is_public and is_public(location.channel_id) and not is_public(mission.channel_id):
        raise RuleError(
            f"“{mission.title}” was started in a private place, and everyone can read this one. "
            "Link a private place instead."
        )
    mission_channels.add_channel(mission, location.channel_id, location.parent_channel_id)
    return uow.record_event(ChannelLinked(mission_title=mission.title, is_forum=is_forum), mission)


def unlink_channel(uow: UnitOfWork, mission_query: str | None, is_forum: bool) -> ActionResult:
    channel_id, parent_channel_id, _ = _get_target(uow, is_forum)
    mission = _get_linked_mission(uow, channel_id)
    permissions.require_gm(mission, uow.user_id, "unlink it")
    if mission_query and _resolve_own_mission(uow, mission_query) is not mission:
        raise RuleError(f"This is part of “{mission.title}”. Leave mission out.")
    if channel_id == mission.channel_id:
        raise RuleError(f"“{mission.title}” was started here, so this stays until /mission end.")
    remaining_channels = [
        channel for channel in mission.channels if channel.channel_id != channel_id
    ]
    if not any(channel.is_active for channel in remaining_channels):
        raise RuleError(f"This is the last place of “{mission.title}”. Use /mission end.")
    if any(channel.channel_id == parent_channel_id for channel in remaining_channels):
        raise RuleError(
            f"This would stay part of “{mission.title}”, because its channel or forum is. "
            "Unlink that first. For a forum, set forum to True."
        )
    mission.channels = remaining_channels
    mission_channels.vacate_locations(
        mission, lambda location: not mission_channels.contains_location(mission, location)
    )
    event = ChannelLinked(mission_title=mission.title, is_forum=is_forum, is_removed=True)
    return uow.record_event(event, mission)


def list_missions_ended_by_deletion(uow: UnitOfWork) -> list[Mission]:
    """Return the running missions that have no channel left once the current one is deleted."""
    return [
        mission
        for mission in uow.missions.list_running_in_current_channel()
        if all(
            uow.actor.channel_id in (channel.channel_id, channel.parent_channel_id)
            for channel in mission.channels
            if channel.is_active
        )
    ]


def handle_channel_deletion(uow: UnitOfWork) -> None:
    """Close the scenes of the current channel and its threads, and end any mission left without."""
    ended_missions = list_missions_ended_by_deletion(uow)
    for mission in uow.missions.list_running_in_current_channel():
        if mission in ended_missions:
            missions.end_mission(uow, mission)
        else:
            _remove_deleted_channel(uow, mission, uow.actor.channel_id)


def _remove_deleted_channel(uow: UnitOfWork, mission: Mission, channel_id: int) -> None:
    deleted_channels = [
        channel
        for channel in mission.channels
        if channel.is_active and channel_id in (channel.channel_id, channel.parent_channel_id)
    ]
    for channel in deleted_channels:
        channel.is_active = False
    closed_scenes = mission_channels.vacate_locations(
        mission, lambda location: channel_id in (location.channel_id, location.parent_channel_id)
    )
    if deleted_channels or closed_scenes:
        event = ChannelDeleted(closed_scene_count=len(closed_scenes))
        uow.record_event(event, mission, is_undoable=False)


def _find_forum_mission(uow: UnitOfWork, forum_id: int, mission: Mission) -> Mission | None:
    """Return the mission that has the whole forum, or one besides `mission` that has a post."""
    post_missions = uow.copy_for_channel(forum_id, None).missions.list_running_in_current_channel()
    other_missions = (
        other
        for other in post_missions
        if other is not mission
        and any(link.is_active and link.parent_channel_id == forum_id for link in other.channels)
    )
    return uow.missions.find_running_in(forum_id) or next(other_missions, None)


def _get_linked_mission(uow: UnitOfWork, channel_id: int) -> Mission:
    if mission := uow.missions.find_running_in(channel_id):
        return mission
    resolvers.get_running_mission(uow)
    raise RuleError(
        "This has no link of its own to remove. A thread follows its channel, "
        "and a post its forum: for that, set forum to True."
    )


def _resolve_own_mission(uow: UnitOfWork, query: str | None) -> Mission:
    candidates = uow.missions.list_running_as_gm()
    if not candidates:
        raise RuleError("You are the GM of no running game. Begin one with /mission start.")
    if query is not None:
        return resolve_query(query, candidates, create_mission_option, "game of yours")
    if len(candidates) > 1:
        titles = format_list(f"“{mission.title}”" for mission in candidates)
        raise RuleError(f"Which one: {titles}? Name it under mission.")
    return candidates[0]


def _get_target(uow: UnitOfWork, is_forum: bool) -> ChannelLocation:
    if not is_forum:
        return uow.actor.location
    guilds.require_manage_guild(uow, "link or unlink a whole forum")
    if not (uow.actor.parent_channel_id and uow.actor.is_in_forum):
        raise RuleError("This is not a forum post. Use forum in one of the forum's posts.")
    return ChannelLocation(uow.actor.parent_channel_id)
