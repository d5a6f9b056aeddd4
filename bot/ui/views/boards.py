"""The board: the message that shows a mission's current state."""
from dataclasses import replace
from typing import Sequence

from discord import ButtonStyle

from bot.models import Character, Mission, Participant, Scene, UserText
from bot.models.locations import MessageLocation
from bot.models.scenes import list_open_scenes
from bot.models.task_calls import list_pending_task_calls
from bot.models.tracks import list_tracks
from bot.rules.privacy import Audience
from bot.rules.requests import list_pending_requests
from bot.rules.rulesets import get_ruleset
from bot.rules.text import format_list, truncate_text
from bot.service.task_calls import create_call_event
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.markup import escape_text, format_mention, format_message_url
from bot.ui.payloads import Button, ButtonLine, Line, MessagePayload
from bot.ui.views.common import (
    format_bullets,
    format_determination,
    format_directives,
    format_event,
    format_mission_state,
    format_scene_label,
    format_section,
    format_text,
)
from bot.ui.views.requests import format_request_lines
from bot.ui.views.tracks import format_track
from bot.ui.views.turn_orders import format_round_status

MAX_LISTED_REQUESTS = 5
MAX_LISTED_TRAITS = 2


def render_board(uow: UnitOfWork, mission: Mission) -> MessagePayload:
    """Render the board for any of the mission's channels, around the home channel's scene."""
    return _render_board(mission, mission.channel_id, uow.get_mission_audience(mission))


def render_board_copy(uow: UnitOfWork, mission: Mission) -> MessagePayload:
    """Render an ephemeral board around the scene of the user's channel."""
    payload = _render_board(mission, uow.actor.channel_id, uow.get_user_audience(mission))
    return replace(payload, is_ephemeral=True, source=custom_ids.ShowBoardCopy(mission.id))


def render_new_board(uow: UnitOfWork, mission: Mission) -> MessagePayload:
    """Render a board that replaces the previous one once it is posted."""
    payload = render_board(uow, mission)
    payload.board_mission_id = mission.id
    return payload


def render_invitation(mission: Mission, characters: Sequence[Character]) -> MessagePayload:
    names = format_list((escape_text(character.name) for character in characters), "and")
    return MessagePayload(
        f"The GM invites {names} to “{escape_text(mission.title)}”. Press Join to take a seat.",
        buttons=[create_join_button(mission.id)],
        mentioned_user_ids=list(dict.fromkeys(character.owner_id for character in characters)),
    )


def render_moved_board(guild_id: int, mission_id: int, target: MessageLocation) -> MessagePayload:
    url = format_message_url(guild_id, target)
    return MessagePayload(f"The board has moved: {url}", buttons=_create_board_buttons(mission_id))


def _render_board(mission: Mission, channel_id: int, audience: Audience) -> MessagePayload:
    ruleset, title = get_ruleset(mission), escape_text(mission.title)
    if not mission.is_running:
        return MessagePayload(
            f"“{title}” is over. Start the next {ruleset.mission_noun} with /mission start."
        )
    scenes = list_open_scenes(mission)
    scene = next((scene for scene in scenes if scene.channel_id == channel_id), None)
    other_scenes = [
        other
        for other in scenes
        if other is not scene
        and not other.is_private_thread
        and audience.can_view_location(other.location)
    ]
    state = format_mission_state(mission, scene)
    requests = list_pending_requests(mission)
    crew_requests = [request for request in requests if not request.character.is_npc]
    listed_requests = crew_requests[:MAX_LISTED_REQUESTS]
    buttons = _create_board_buttons(mission.id)
    if len(requests) > len(listed_requests):
        buttons.append(Button("All open cards", custom_ids.ListPendingRequests(mission.id)))
    crew_lines = [line for member in mission.crew for line in _format_crew_member(audience, member)]
    trait_lines = format_bullets(map(audience.filter_text, scene.traits if scene else ()))
    trait_lines += format_bullets(map(audience.filter_text, mission.lasting_traits), " (lasting)")
    track_lines = [
        format_track(audience, track)
        for track in list_tracks(mission)
        if audience.can_read(track.name) and (audience.is_privileged or not track.is_secret)
    ]
    return MessagePayload(
        f"“{title}” is under way. {state}",
        ruleset,
        title=title,
        lines=[
            f"{ruleset.name} · GM {', '.join(map(format_mention, mission.gm_ids))}",
            state,
            *_format_scene_title(audience, scene),
            *_format_round(audience, scene),
            *format_directives(mission),
            *format_section(
                ruleset.crew_noun.title(), crew_lines or ["Nobody yet. Press Join to take a seat."]
            ),
            *format_section("Tracks", track_lines),
            *format_section("Called rolls", _format_task_calls(audience, mission)),
            *format_section("Waiting", format_request_lines(audience, listed_requests)),
            *format_section("Scene traits", trait_lines),
            *format_section(
                "Open scenes", [_format_scene(audience, other) for other in other_scenes]
            ),
        ],
        buttons=buttons,
        source=custom_ids.ShowBoard(mission.id),
    )


def create_join_button(mission_id: int) -> Button:
    return Button("Join", custom_ids.JoinMission(mission_id), ButtonStyle.success)


def _create_board_buttons(mission_id: int) -> list[Button]:
    return [
        create_join_button(mission_id),
        Button("Offer Determination", custom_ids.ListOfferTargets(mission_id), ButtonStyle.primary),
    ]


def _format_task_calls(audience: Audience, mission: Mission) -> list[Line]:
    calls = [
        call
        for call in list_pending_task_calls(mission)
        if audience.can_view_location(call.location)
    ]
    lines: list[Line] = [
        ButtonLine(
            f"{number}: {format_event(audience, create_call_event(call))}",
            [Button(f"Open roll {number}", custom_ids.RepostTask(call.id))],
        )
        for number, call in enumerate(calls[:MAX_LISTED_REQUESTS], start=1)
    ]
    omitted_count = len(calls) - len(lines)
    return [*lines, f"{omitted_count} more in /pending"] if omitted_count else lines


def _format_scene_title(audience: Audience, scene: Scene | None) -> list[str]:
    return [f"“{format_text(audience, scene.title)}”"] if scene and scene.title else []


def _format_round(audience: Audience, scene: Scene | None) -> list[Line]:
    if not (scene and scene.is_in_conflict):
        return []
    button = Button("Turn order", custom_ids.ShowRound(scene.id))
    return [ButtonLine(format_round_status(audience, scene), [button])]


def _format_scene(audience: Audience, scene: Scene) -> str:
    parts = [f"• <#{scene.channel_id}>", format_scene_label(scene)]
    if scene.title and audience.can_read(scene.title):
        parts.append(f"“{escape_text(scene.title)}”")
    if scene.is_in_conflict:
        parts.append(format_round_status(audience, scene))
    traits = list(filter(audience.can_read, scene.traits))
    return "\n".join([" · ".join(parts), *_format_latest_traits(traits, "there")])


def _format_latest_traits(traits: Sequence[UserText], omitted_location: str) -> list[str]:
    latest_traits = traits[-MAX_LISTED_TRAITS:]
    omitted_count = len(traits) - len(latest_traits)
    suffix = f", and {omitted_count} more {omitted_location}" if omitted_count else ""
    trait_texts = (escape_text(truncate_text(text, 60)) for text in latest_traits)
    return [f"↳ {'; '.join(trait_texts)}{suffix}"] if traits else []


def _format_crew_member(audience: Audience, participant: Participant) -> list[str]:
    character_name = escape_text(participant.character.name)
    traits = list(map(audience.filter_text, participant.traits))
    return [
        f"{format_determination(participant.determination)} **{character_name}**",
        *_format_latest_traits(traits, "on the sheet"),
    ]
