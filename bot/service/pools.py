"""Manual changes to Determination, Momentum and Threat."""
from bot.events.missions import DeterminationCorrected, MomentumChanged, ThreatChanged
from bot.models import Mission, Roll
from bot.rules import limits, momentum_spends, permissions, pools
from bot.service import resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork


def correct_determination(
    uow: UnitOfWork, character_query: str, change: int, reason: str
) -> ActionResult:
    participant = resolvers.resolve_participant(uow, character_query)
    permissions.require_gm(participant.mission, uow.user_id, "correct Determination")
    event = DeterminationCorrected(
        character_name=participant.character.attributed_name,
        change=change,
        reason=uow.accept_text(reason, limits.REASON),
    )
    pools.correct_determination(participant, change)
    return uow.record_event(event, participant.mission, participant.character)


def change_momentum(uow: UnitOfWork, change: int, reason: str | None = None) -> ActionResult:
    mission = _get_mission_as_player_or_gm(uow, "change Momentum")
    reason_text, extra_cost = uow.accept_optional_text(reason, limits.REASON), 0
    if change < 0:
        roll = _find_roll_with_extra_momentum(uow, mission)
        extra_cost = momentum_spends.spend_extra_momentum(
            uow.user_id, mission, roll, -change, reason_text
        )
        change += extra_cost
    overflow = pools.change_momentum(mission, change) if change or not extra_cost else 0
    event = MomentumChanged(
        change=change, overflow=overflow, extra_cost=extra_cost, reason=reason_text
    )
    return uow.record_event(event, mission)


def change_threat(uow: UnitOfWork, change: int, reason: str | None = None) -> ActionResult:
    # Threat is mostly changed by a GM, whom the mission's query alone authorizes.
    mission = resolvers.get_running_mission(uow)
    permissions.require_player_or_gm(mission, uow.user_id, "add Threat")
    if change < 0:
        permissions.require_gm(mission, uow.user_id, "remove Threat")
    pools.change_threat(mission, change)
    event = ThreatChanged(change=change, reason=uow.accept_optional_text(reason, limits.REASON))
    return uow.record_event(event, mission)


def _find_roll_with_extra_momentum(uow: UnitOfWork, mission: Mission) -> Roll | None:
    """Prefer the user's own latest roll in the scene to the latest of the whole crew."""
    scene = uow.find_scene(mission)
    rolls = uow.rolls.list_latest_of_crew_and_user(scene) if scene else []
    return next((roll for roll in rolls if any(momentum_spends.get_extra_momentum(roll))), None)


def _get_mission_as_player_or_gm(uow: UnitOfWork, action: str) -> Mission:
    # For a player this one query both loads the mission and authorizes the action.
    if participants := uow.participants.list_owned_crew():
        return participants[0].mission
    mission = resolvers.get_running_mission(uow)
    permissions.require_player_or_gm(mission, uow.user_id, action)
    return mission
