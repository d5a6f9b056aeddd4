"""Adding, editing, marking and removing tracks."""
from bot.events.base import Event
from bot.events.tasks import TrackChange, TrackConfigured, TrackMarked, TrackRemoved, TrackState
from bot.models import Mission, Track
from bot.models.tracks import list_tracks
from bot.rules import limits, permissions, tracks
from bot.rules.errors import RuleError
from bot.rules.matching import resolve_query
from bot.rules.text import normalize_text
from bot.service import resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork

_ACTION = "change tracks"


def list_visible_tracks(uow: UnitOfWork, mission: Mission) -> list[Track]:
    audience = uow.get_user_audience(mission)
    is_gm = permissions.is_gm(mission, uow.user_id)
    return [
        track
        for track in list_tracks(mission)
        if audience.can_read(track.name) and (is_gm or not track.is_secret)
    ]


def resolve_track(uow: UnitOfWork, mission: Mission, query: str) -> Track:
    candidates = list_visible_tracks(uow, mission)
    return resolve_query(query, candidates, tracks.create_track_option, "track")


def resolve_incomplete_track(uow: UnitOfWork, mission: Mission | None, query: str) -> Track:
    if mission is None:
        raise RuleError("Only a seated character or an NPC marks a track. Leave track out.")
    # A complete track is a candidate only if the query matches it, so that no error suggests it.
    candidates = [
        track
        for track in list_visible_tracks(uow, mission)
        if not track.is_complete
        or tracks.create_track_option(track).matches_exactly(normalize_text(query))
    ]
    track = resolve_query(query, candidates, tracks.create_track_option, "unfinished track")
    tracks.require_incomplete_track(track)
    return track


def add_track(
    uow: UnitOfWork,
    name: str,
    size: int,
    resistance: int = 0,
    difficulty: int | None = None,
    is_secret: bool = False,
) -> ActionResult:
    mission = resolvers.get_mission_as_gm(uow, _ACTION)
    track = uow.add_model(tracks.add_track(mission, uow.accept_text(name, limits.NAME), size))
    track.resistance, track.difficulty, track.is_secret = resistance, difficulty, is_secret
    return _record_configuration(uow, track, is_new=True)


def edit_track(
    uow: UnitOfWork, query: str, size: int | None, resistance: int | None, difficulty: int | None
) -> ActionResult:
    """Change the values that are not None. Earlier rolls keep theirs."""
    mission = resolvers.get_mission_as_gm(uow, _ACTION)
    track = resolve_track(uow, mission, query)
    if (size, resistance, difficulty) == (None, None, None):
        raise RuleError("What changes? Give size, resistance or difficulty.")
    track.size = size or track.size
    track.resistance = track.resistance if resistance is None else resistance
    track.difficulty = track.difficulty if difficulty is None else difficulty
    return _record_configuration(uow, track, is_new=False)


def mark_track(uow: UnitOfWork, query: str, change: int) -> ActionResult:
    mission = resolvers.get_mission_as_gm(uow, _ACTION)
    track = resolve_track(uow, mission, query)
    old_progress, breakthrough_count = track.progress, tracks.mark_track(track, change)
    track_change = create_track_change(track, track.progress - old_progress, breakthrough_count)
    return _record_track_event(uow, TrackMarked(track_change=track_change), track)


def remove_track(uow: UnitOfWork, query: str) -> ActionResult:
    mission = resolvers.get_mission_as_gm(uow, _ACTION)
    track = resolve_track(uow, mission, query)
    track.is_removed = True
    return _record_track_event(uow, TrackRemoved(name=track.name), track)


def create_track_change(track: Track, change: int, breakthrough_count: int) -> TrackChange:
    state = _create_track_state(track)
    return TrackChange(track=state, change=change, breakthrough_count=breakthrough_count)


def _create_track_state(track: Track) -> TrackState:
    return TrackState(name=track.name, progress=track.progress, size=track.size)


def _record_configuration(uow: UnitOfWork, track: Track, *, is_new: bool) -> ActionResult:
    event = TrackConfigured(
        track=_create_track_state(track),
        is_new=is_new,
        resistance=track.resistance,
        difficulty=track.difficulty,
    )
    return _record_track_event(uow, event, track)


def _record_track_event(uow: UnitOfWork, event: Event, track: Track) -> ActionResult:
    return uow.record_event(event, track.mission, is_secret=track.is_secret)
