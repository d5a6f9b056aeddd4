"""Formatting that several views share."""
from functools import partial
from typing import Iterable, Sequence

from bot.events.descriptions import describe_event
from bot.models import Belief, Character, Mission, ResourceChange, Scene, UserText
from bot.models.serialization import ValueObject
from bot.rules.pools import MAX_DETERMINATION, MAX_MOMENTUM
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.service.unit_of_work import ActionResult, UnitOfWork
from bot.sheets.sheet import SheetBelief
from bot.ui.markup import escape_text, format_mention
from bot.ui.payloads import Line, MessagePayload


def format_determination(determination: int) -> str:
    pips = "●" * determination + "○" * (MAX_DETERMINATION - determination)
    return f"{pips} {determination}/{MAX_DETERMINATION}"


def format_momentum(mission: Mission) -> str:
    return f"Momentum {mission.momentum}/{MAX_MOMENTUM}"


def format_threat(mission: Mission) -> str:
    return f"Threat {mission.threat}"


def format_scene_label(scene: Scene) -> str:
    return f"Scene {scene.number}{' (conflict)' if scene.is_in_conflict else ''}"


def format_mission_state(mission: Mission, scene: Scene | None) -> str:
    """Format the pools, after the label of `scene`. A new mission's first scene has no row yet."""
    pools = f"{format_momentum(mission)} · {format_threat(mission)}"
    if scene:
        return f"{format_scene_label(scene)} · {pools}"
    return pools if mission.scene_count else f"Scene 1 · {pools}"


def format_text(audience: Audience, text: UserText) -> str:
    """Escape `text`, or hide it if `audience` may not read it."""
    return escape_text(audience.filter_text(text))


def format_event(
    audience: Audience, event: ValueObject, resource_changes: Iterable[ResourceChange] = ()
) -> str:
    sentence = describe_event(event, partial(format_text, audience))
    return append_resource_changes(sentence, resource_changes)


def append_resource_changes(sentence: str, resource_changes: Iterable[ResourceChange]) -> str:
    changes = ", ".join(map(str, resource_changes))
    return f"{sentence} ({changes})" if changes else sentence


def format_result(uow: UnitOfWork, result: ActionResult) -> str:
    """Describe `result` for the channel or, if it is secret, for the user who caused it."""
    audience = uow.get_channel_audience(result.mission)
    if result.is_secret:
        audience = uow.get_user_audience().grant_privilege(uow.user_id)
    return format_event(audience, result.event, result.resource_changes)


def format_section(heading: str, lines: Sequence[Line]) -> list[Line]:
    return [f"\n**{heading}**", *lines] if lines else []


def format_bullets(texts: Iterable[str], suffix: str = "") -> list[str]:
    return [f"• {escape_text(text)}{suffix}" for text in texts]


def format_belief(belief: Belief | SheetBelief) -> str:
    quoted_text = f"“{escape_text(belief.text)}”"
    return f"~~{quoted_text}~~ (crossed out)" if belief.is_crossed_out else quoted_text


def format_directives(mission: Mission) -> list[Line]:
    lines = [f"• {belief.kind}: {escape_text(belief.text)}" for belief in mission.directives]
    return format_section("Directives", lines)


def format_gm_attribution(verb: str, user_id: int, character: Character) -> list[str]:
    """Return a line that names the GM, if `user_id` acted for another user's character."""
    if user_id == character.owner_id:
        return []
    return [f"{verb} by the GM, {format_mention(user_id)}."]


def render_result(uow: UnitOfWork, result: ActionResult) -> MessagePayload:
    """Render an action that its event fully describes."""
    payload = MessagePayload(format_result(uow, result), is_ephemeral=result.is_secret)
    if result.mission:
        payload.ruleset = get_ruleset(result.mission)
        location = uow.get_mission_location(result.mission)
        scene = uow.scenes.find_open(result.mission, location.channel_id)
        payload.lines = [format_mission_state(result.mission, scene)]
    return payload
