"""The descriptions of events about missions, scenes and pools."""

from bot.events import missions
from bot.events.descriptions.base import (
    CLOSED_PHRASES,
    describe_value,
    format_change,
    format_optional,
    join_sentences,
)
from bot.rules.rulesets import RULESETS
from bot.rules.text import format_count


@describe_value.register
def _describe_mission_started(event: missions.MissionStarted) -> str:
    return f"The {RULESETS[event.ruleset_key].mission_noun} “{event.title}” begins."


@describe_value.register
def _describe_mission_ended(event: missions.MissionEnded) -> str:
    return f"The {RULESETS[event.ruleset_key].mission_noun} “{event.title}” is over."


@describe_value.register
def _describe_character_joined(event: missions.CharacterJoined) -> str:
    return join_sentences(
        f"{event.character_name} joins the {RULESETS[event.ruleset_key].crew_noun}.",
        format_optional("Changed while away: {}", describe_value(event.absence_diff)),
        _describe_seat_takeover(event.takeover) if event.takeover else "",
    )


@describe_value.register
def _describe_seat_takeover(takeover: missions.SeatTakeover) -> str:
    traits = format_optional(", with {}", ", ".join(f"“{text}”" for text in takeover.traits))
    return f"Takes over the seat of the deleted {takeover.previous_name}{traits}."


@describe_value.register
def _describe_join_request_updated(event: missions.JoinRequestUpdated) -> str:
    if event.status in CLOSED_PHRASES:
        return f"{event.character_name}'s request to join {CLOSED_PHRASES[event.status]}."
    return f"{event.character_name} asks to join the {RULESETS[event.ruleset_key].crew_noun}."


@describe_value.register
def _describe_character_left(event: missions.CharacterLeft) -> str:
    if event.is_removed_by_gm:
        return f"The GM unseats {event.character_name} from “{event.mission_title}”."
    return f"{event.character_name} leaves “{event.mission_title}”."


@describe_value.register
def _describe_game_master_changed(event: missions.GameMasterChanged) -> str:
    adverb = "no longer" if event.is_removed else "now"
    return f"{event.user_name} is {adverb} a GM of “{event.mission_title}”."


@describe_value.register
def _describe_directive_added(event: missions.DirectiveAdded) -> str:
    return f"New {event.kind}: “{event.text}”."


@describe_value.register
def _describe_directive_removed(event: missions.DirectiveRemoved) -> str:
    return f"The {event.kind} “{event.text}” is lifted."


@describe_value.register
def _describe_scene_ended(event: missions.SceneEnded) -> str:
    title = format_optional(", “{}”,", event.title)
    successor = f", and scene {event.scene_number + 1} begins" if event.has_successor else ""
    return f"Scene {event.scene_number}{title} ends{successor}."


@describe_value.register
def _describe_scene_started(event: missions.SceneStarted) -> str:
    return f"Scene {event.scene_number} is “{event.title}”."


@describe_value.register
def _describe_channel_linked(event: missions.ChannelLinked) -> str:
    subject = "A forum" if event.is_forum else "A channel or thread"
    verb = "is no longer" if event.is_removed else "is now"
    return f"{subject} {verb} part of “{event.mission_title}”."


@describe_value.register
def _describe_channel_deleted(event: missions.ChannelDeleted) -> str:
    scenes = format_count(event.closed_scene_count, "scene")
    suffix = f", which ends {scenes}" if event.closed_scene_count else ""
    return f"A channel or thread is deleted{suffix}."


@describe_value.register
def _describe_conflict_changed(event: missions.ConflictChanged) -> str:
    return "A conflict begins." if event.is_active else "The conflict is over."


@describe_value.register
def _describe_trait_added(event: missions.TraitAdded) -> str:
    noun = "lasting trait" if event.is_lasting else "trait"
    return f"{event.character_name or 'The scene'} gains the {noun} “{event.text}”."


@describe_value.register
def _describe_trait_removed(event: missions.TraitRemoved) -> str:
    return f"{event.character_name or 'The scene'} loses the trait “{event.text}”."


@describe_value.register
def _describe_determination_corrected(event: missions.DeterminationCorrected) -> str:
    return join_sentences(
        f"{event.character_name} {format_change(event.change)} Determination.",
        format_optional("Reason: {}", event.reason),
    )


@describe_value.register
def _describe_momentum_changed(event: missions.MomentumChanged) -> str:
    return join_sentences(
        format_optional("{} overflow or bonus Momentum is spent.", event.extra_cost),
        f"The pool {format_change(event.change)} Momentum." if event.change else "",
        format_optional("{} did not fit: spend now or lose.", event.overflow),
        format_optional("Reason: {}", event.reason),
    )


@describe_value.register
def _describe_threat_changed(event: missions.ThreatChanged) -> str:
    return join_sentences(
        f"The GM {format_change(event.change)} Threat.",
        format_optional("Reason: {}", event.reason),
    )
