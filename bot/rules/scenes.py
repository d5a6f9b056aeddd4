"""Opening, naming and closing scenes."""
from bot.models import Mission, Participant, RequestStatus, Scene, TestScope, UserText
from bot.models.dilemmas import PENDING_DILEMMAS
from bot.models.locations import ChannelLocation
from bot.models.rolls import list_spends_awaiting_roll, set_awaiting_roll
from bot.models.scenes import list_open_scenes
from bot.rules import limits, permissions
from bot.rules.errors import RuleError


def open_scene(mission: Mission, location: ChannelLocation) -> Scene:
    """Create a scene in a `location` that has no open one."""
    permissions.require_running_mission(mission)
    # The first test usually saves the query for the open scenes.
    can_exceed_limit = mission.scene_count >= limits.MAX_OPEN_SCENES
    if can_exceed_limit and len(list_open_scenes(mission)) >= limits.MAX_OPEN_SCENES:
        raise RuleError(
            f"{limits.MAX_OPEN_SCENES} scenes are open, which is the limit. "
            "The GM can finish one with /scene end in its thread."
        )
    mission.scene_count += 1
    scene = Scene(mission=mission, number=mission.scene_count)
    scene.set_location(location)
    return scene


def name_scene(scene: Scene, title: UserText) -> None:
    if scene.title:
        raise RuleError(f"“{scene.title}” is open here. Finish it with /scene end first.")
    scene.title = title


def set_conflict(scene: Scene, is_active: bool) -> None:
    if scene.is_in_conflict and is_active:
        raise RuleError("A conflict is already under way. To end it, set active to False.")
    if not scene.is_in_conflict and not is_active:
        raise RuleError("There is no conflict to end. /scene conflict starts one.")
    scene.is_in_conflict, scene.turn_order = is_active, None


def list_other_open_scenes(scene: Scene) -> list[Scene]:
    return [other for other in list_open_scenes(scene.mission) if other is not scene]


def close_scene(scene: Scene) -> None:
    """End `scene` and everything that lasts for it. This does not change Momentum."""
    mission, is_last_scene = scene.mission, not list_other_open_scenes(scene)
    scene.is_open, scene.is_in_conflict, scene.traits = False, False, ()
    scene.turn_order = None
    mission.momentum_overflow = 0
    for participant in mission.participants:
        _remove_scene_effects(participant, scene)
    for dilemma in PENDING_DILEMMAS.get_value(mission):
        is_unanswered = dilemma.status is not RequestStatus.AWAITING_COMPLICATION
        # A called roll outlasts its scene, and so does an offer on it.
        is_in_scene = dilemma.scene is scene and not dilemma.task_call
        if is_in_scene and dilemma.status.is_pending and is_unanswered:
            dilemma.test_scope, dilemma.roll = TestScope.NONE, None
    # A veto in any open scene can use a carry.
    if is_last_scene:
        mission.momentum_carry = mission.threat_carry = 0
        mission.trait_carries = ()
        for participant in mission.participants:
            participant.determination_carry = 0


def _remove_scene_effects(participant: Participant, scene: Scene) -> None:
    for spend in list_spends_awaiting_roll(participant):
        if spend.scene is scene:
            set_awaiting_roll(participant, spend, False)
            spend.is_expired = True
    participant.borrowed_talents = tuple(
        talent for talent in participant.borrowed_talents if talent.scene_number != scene.number
    )
    participant.stat_constraints = tuple(
        entry for entry in participant.stat_constraints if entry.scene_number != scene.number
    )
