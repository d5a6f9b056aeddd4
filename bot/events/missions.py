"""Events about missions, their participants, Directives, scenes, traits and pools."""
from bot.events.base import Event
from bot.models import RequestStatus
from bot.models.serialization import ValueObject
from bot.models.sheet_changes import SheetDiff
from bot.models.user_text import EMPTY_TEXT, UserText


class MissionStarted(Event, event_type="mission_started"):
    ruleset_key: str
    title: UserText


class MissionEnded(Event, event_type="mission_ended"):
    ruleset_key: str
    title: UserText


class SeatTakeover(ValueObject):
    """What a joining character inherits from its owner's deleted one."""

    previous_name: UserText
    traits: tuple[UserText, ...] = ()


class CharacterJoined(Event, event_type="character_joined"):
    ruleset_key: str
    character_name: UserText
    # The changes to the sheet since the character left this mission.
    absence_diff: SheetDiff = SheetDiff()
    takeover: SeatTakeover | None = None


class JoinRequestUpdated(Event, event_type="join_request_updated"):
    """Joining was requested, declined, withdrawn or has expired, according to `status`."""

    ruleset_key: str
    character_name: UserText
    status: RequestStatus


class CharacterLeft(Event, event_type="character_left"):
    character_name: UserText
    mission_title: UserText
    is_removed_by_gm: bool = False


class GameMasterChanged(Event, event_type="game_master_changed"):
    user_name: UserText
    mission_title: UserText
    is_removed: bool


class DirectiveAdded(Event, event_type="directive_added"):
    kind: str
    text: UserText


class DirectiveRemoved(Event, event_type="directive_removed"):
    kind: str
    text: UserText


class SceneEnded(Event, event_type="scene_ended"):
    scene_number: int
    title: UserText = EMPTY_TEXT
    # True if the scene with the next number begins in the same channel.
    has_successor: bool = True


class SceneStarted(Event, event_type="scene_started"):
    scene_number: int
    title: UserText


class ChannelLinked(Event, event_type="channel_linked"):
    mission_title: UserText
    is_forum: bool = False
    is_removed: bool = False


class ChannelDeleted(Event, event_type="channel_deleted"):
    closed_scene_count: int


class ConflictChanged(Event, event_type="conflict_changed"):
    is_active: bool


class TraitAdded(Event, event_type="trait_added"):
    text: UserText
    is_lasting: bool
    # Empty for a trait of the scene.
    character_name: UserText = EMPTY_TEXT


class TraitRemoved(Event, event_type="trait_removed"):
    text: UserText
    character_name: UserText = EMPTY_TEXT


class DeterminationCorrected(Event, event_type="determination_corrected"):
    character_name: UserText
    change: int
    reason: UserText


class MomentumChanged(Event, event_type="momentum_changed"):
    change: int
    overflow: int = 0
    # The part of a spend that overflow or bonus Momentum paid, which `change` excludes.
    extra_cost: int = 0
    reason: UserText = EMPTY_TEXT


class ThreatChanged(Event, event_type="threat_changed"):
    change: int
    reason: UserText = EMPTY_TEXT
