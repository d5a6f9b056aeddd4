"""Starting a mission, and what it takes over from the channel's previous one."""
from typing import NamedTuple, Sequence

from bot.events.missions import MissionStarted, SceneEnded
from bot.models import Character, GameMaster, Mission, ParticipantStatus, UserText
from bot.rules import belief_limits, limits, mission_channels, missions, participants, permissions
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset_or_default
from bot.rules.rulesets.schema import Ruleset
from bot.rules.text import contains_text
from bot.service.unit_of_work import UnitOfWork


class StartedMission(NamedTuple):
    mission: Mission
    # Characters of the previous crew whose owners must join by themselves.
    invited_characters: list[Character]


def start_mission(
    uow: UnitOfWork,
    title: str,
    ruleset: Ruleset | None = None,
    directives: Sequence[tuple[str, str]] = (),
    keep_crew: bool | None = None,
    has_standing_directive: bool | None = None,
) -> StartedMission:
    """Start a mission in the current channel. `directives` contains (kind, text) pairs."""
    guild = uow.get_or_create_guild()
    if guild.gm_role_id and guild.gm_role_id not in uow.actor.role_ids:
        raise RuleError("Only people with this server's GM role can start one. Ask for the role.")
    previous_mission = uow.missions.find_latest(include_parent=False)
    inherited_mission = uow.missions.find_latest() if uow.actor.parent_channel_id else None
    _require_available_channel(uow, previous_mission, inherited_mission)
    ruleset = ruleset or get_ruleset_or_default(previous_mission or inherited_mission)
    mission = Mission(
        guild_id=guild.id,
        channel_id=uow.actor.channel_id,
        ruleset_key=ruleset.key,
        title=uow.accept_text(title, limits.TITLE),
        game_masters=[GameMaster(user_id=uow.user_id)],
        directives=[],
    )
    mission_channels.add_channel(mission, uow.actor.channel_id, uow.actor.parent_channel_id)
    uow.add_model(mission)
    for kind, raw_text in directives:
        missions.add_directive(mission, kind, uow.accept_text(raw_text, limits.BELIEF_TEXT))
    if has_standing_directive is None:
        has_standing_directive = _has_standing_directive(previous_mission, ruleset)
    if has_standing_directive:
        _add_standing_directive(mission, ruleset)
    invited_characters = []
    if previous_mission:
        is_same_gm = permissions.is_gm(previous_mission, uow.user_id)
        if is_same_gm if keep_crew is None else keep_crew:
            invited_characters = _copy_crew(uow, previous_mission, mission, guild.belief_limit)
    event = MissionStarted(ruleset_key=ruleset.key, title=mission.title)
    if inherited_mission and inherited_mission.is_running:
        _vacate_thread(uow, inherited_mission)
    uow.record_event(event, mission, is_undoable=False)
    # The response to this action is the board.
    uow.stale_board_ids.discard(mission.id)
    return StartedMission(mission, invited_characters)


def _vacate_thread(uow: UnitOfWork, mission: Mission) -> None:
    """Close the scene of `mission` in the current thread, where /scene end no longer reaches it."""
    for scene in mission_channels.vacate_locations(
        mission, lambda location: location.channel_id == uow.actor.channel_id
    ):
        event = SceneEnded(scene_number=scene.number, title=scene.title, has_successor=False)
        uow.record_extra_event(event, mission.id)
        uow.stale_board_ids.add(mission.id)


def _require_available_channel(
    uow: UnitOfWork, previous_mission: Mission | None, inherited_mission: Mission | None
) -> None:
    if previous_mission and previous_mission.is_running:
        raise RuleError(
            f"“{previous_mission.title}” is running here. Its GM can finish it with /mission end, "
            "or you can start in another channel or a thread."
        )
    mission, actor = inherited_mission, uow.actor
    if mission is None or not mission.is_running:
        return
    if actor.can_manage_guild or permissions.is_gm(mission, actor.user_id):
        return
    has_board = mission.board_channel_id == actor.channel_id
    if has_board or uow.journal.has_entry_in_current_channel(mission.id):
        raise RuleError(
            f"“{mission.title}” is being played in this thread. Only its GM, or someone with "
            "Manage Server, can start another here. Start yours in a new thread or channel."
        )


def _has_standing_directive(mission: Mission | None, ruleset: Ruleset) -> bool:
    if mission is None or ruleset.standing_directive is None:
        return False
    _, text = ruleset.standing_directive
    return contains_text((directive.text for directive in mission.directives), text)


def _add_standing_directive(mission: Mission, ruleset: Ruleset) -> None:
    if ruleset.standing_directive is None:
        raise RuleError(f"{ruleset.name} has no Prime Directive. Leave that out.")
    if not _has_standing_directive(mission, ruleset):
        kind, text = ruleset.standing_directive
        missions.add_directive(mission, kind, UserText(text))


def _copy_crew(
    uow: UnitOfWork, previous_mission: Mission, mission: Mission, belief_limit: int
) -> list[Character]:
    """Add the previous crew, and return the characters that need their owner's consent instead."""
    is_same_gm, invited_characters = permissions.is_gm(previous_mission, uow.user_id), []
    for participant in previous_mission.participants:
        character = participant.character
        has_finished = participant.status is ParticipantStatus.FINISHED
        if not has_finished or participants.get_join_error(mission, character):
            continue
        is_over_limit = belief_limits.is_over_limit(mission, character, belief_limit)
        if character.owner_id == uow.user_id or (is_same_gm and not is_over_limit):
            uow.add_model(participants.admit_character(mission, character, belief_limit))
        else:
            invited_characters.append(character)
    return invited_characters
