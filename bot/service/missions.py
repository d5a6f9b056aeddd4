"""Listing and ending missions, and changing their GMs and Directives."""

from bot.events.missions import DirectiveAdded, DirectiveRemoved, GameMasterChanged, MissionEnded
from bot.models import Mission, UserText
from bot.rules import beliefs, limits, missions, permissions
from bot.rules.errors import RuleError
from bot.rules.text import validate_text
from bot.service import resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork


def list_user_missions(uow: UnitOfWork) -> list[Mission]:
    """Return the user's running missions as player or GM, or all if `can_manage_guild`."""
    return [
        mission
        for mission in uow.missions.list_running()
        if uow.actor.can_manage_guild or permissions.is_player_or_gm(mission, uow.user_id)
    ]


def change_gm(
    uow: UnitOfWork, user_id: int, display_name: str, should_remove: bool = False
) -> ActionResult:
    mission = resolvers.get_running_mission(uow)
    _require_gm_or_manager(uow, mission, "name GMs")
    (missions.remove_gm if should_remove else missions.add_gm)(mission, user_id)
    event = GameMasterChanged(
        user_name=UserText(display_name, user_id),
        mission_title=mission.title,
        is_removed=should_remove,
    )
    return uow.record_event(event, mission, is_undoable=False, subject_user_id=user_id)


def add_directive(uow: UnitOfWork, kind: str, raw_text: str) -> ActionResult:
    mission = resolvers.get_mission_as_gm(uow, "give Directives")
    if is_hidden_from_home(uow, mission):
        raise RuleError(
            "A Directive binds the whole crew, and this place is private. "
            "Give it where everyone can read it."
        )
    # Every channel of the mission can read the home channel's text.
    text = UserText(validate_text(raw_text, limits.BELIEF_TEXT), uow.user_id, mission.channel_id)
    directive = missions.add_directive(mission, kind, text)
    return uow.record_event(DirectiveAdded(kind=directive.kind, text=directive.text), mission)


def remove_directive(uow: UnitOfWork, query: str) -> ActionResult:
    mission = resolvers.get_mission_as_gm(uow, "remove Directives")
    directive = beliefs.resolve_belief(query, mission.directives, "Directive")
    missions.remove_directive(mission, directive)
    return uow.record_event(DirectiveRemoved(kind=directive.kind, text=directive.text), mission)


def can_move_board(uow: UnitOfWork, mission: Mission) -> bool:
    return permissions.is_gm(mission, uow.user_id) and not is_hidden_from_home(uow, mission)


def can_end_mission(uow: UnitOfWork, mission: Mission) -> bool:
    return uow.actor.can_manage_guild or permissions.is_gm(mission, uow.user_id)


def get_endable_channel_mission(uow: UnitOfWork) -> Mission:
    mission = resolvers.get_running_mission(uow)
    if uow.actor.can_manage_guild and not permissions.is_gm(mission, uow.user_id):
        raise RuleError("Only its GM ends it here. If they are gone, end it from /mission list.")
    permissions.require_gm(mission, uow.user_id, "end it")
    return mission


def get_endable_mission(uow: UnitOfWork, mission_id: int) -> Mission:
    mission = uow.missions.get_by_id(mission_id)
    _require_gm_or_manager(uow, mission, "end it")
    permissions.require_running_mission(mission)
    return mission


def end_mission(uow: UnitOfWork, mission: Mission) -> None:
    close_mission(uow, mission)
    event = MissionEnded(ruleset_key=mission.ruleset_key, title=mission.title)
    uow.record_event(event, mission, is_undoable=False)


def close_mission(uow: UnitOfWork, mission: Mission) -> None:
    """End the mission without recording an event."""
    missions.end_mission(mission)
    uow.journal.clear_undo_data(mission.id)
    uow.stale_board_ids.add(mission.id)


def is_hidden_from_home(uow: UnitOfWork, mission: Mission) -> bool:
    """Return whether the current channel is known to have fewer readers than the home channel."""
    actor = uow.actor
    if actor.channel_id == mission.channel_id:
        return False
    if actor.is_in_private_thread:
        return True
    is_public = actor.is_channel_public
    is_linked = actor.parent_channel_id != mission.channel_id
    return bool(
        is_linked
        and is_public
        and not is_public(actor.channel_id)
        and is_public(mission.channel_id)
    )


def _require_gm_or_manager(uow: UnitOfWork, mission: Mission, action: str) -> None:
    if not uow.actor.can_manage_guild:
        permissions.require_gm(mission, uow.user_id, action)
