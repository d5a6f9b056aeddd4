"""Executing random actions through the service, in two concurrent missions of one ruleset."""
from collections import Counter
from functools import partial
from random import Random
from typing import Callable, NamedTuple

from bot.models import metadata
from bot.models.locations import ChannelLocation
from bot.models.task_calls import list_pending_task_calls
from bot.rules.errors import RuleError
from bot.rules.requests import list_pending_requests
from bot.rules.rulesets import STA
from bot.service import (
    approvals,
    characters,
    history,
    mission_channels,
    mission_start,
    participants,
    undo,
)
from bot.ui.views.boards import render_board, render_board_copy
from bot.ui.views.history import format_log_file_entries, format_log_file_header
from bot.ui.views.requests import render_request
from bot.ui.views.task_calls import render_task_call
from tests.service.random_play import (
    irreversible_actions,
    mission_actions,
    scene_actions,
    sheet_actions,
    task_actions,
)
from tests.service.random_play.locations import (
    HOME,
    LINKED_CHANNEL,
    LOCATION_WEIGHTS,
    OTHER_HOME,
    PUBLIC_LOCATIONS,
    find_channel_mission_id,
    is_channel_public,
)
from tests.service.random_play.picker import (
    GM_ID,
    OTHER_GM_ID,
    OTHER_PLAYER_ID,
    PLAYER_ID,
    ArgumentPicker,
    NoCandidateError,
)
from tests.support.service_user import (
    CHANNEL_ID,
    OTHER_CHANNEL_ID,
    bind_arguments,
    create_service_user,
    load_running_mission,
    parse_sheet,
)
from tools.sample_data import ILSA_SHEET, OBJECTIVE_DIRECTIVE, PROHIBITION_DIRECTIVE, SEFA_SHEET

UNDOABLE_ACTION_WEIGHTS = (
    mission_actions.WEIGHTS_BY_GENERATOR
    | scene_actions.WEIGHTS_BY_GENERATOR
    | sheet_actions.WEIGHTS_BY_GENERATOR
    | task_actions.WEIGHTS_BY_GENERATOR
)
ALL_ACTION_WEIGHTS = UNDOABLE_ACTION_WEIGHTS | irreversible_actions.WEIGHTS_BY_GENERATOR

_CHANNEL_WEIGHTS = {CHANNEL_ID: 6, OTHER_CHANNEL_ID: 1}
_OUTSIDER_ID = 99
_STA_DIRECTIVES = (("Objective", OBJECTIVE_DIRECTIVE), ("Prohibition", PROHIBITION_DIRECTIVE))
# Tuples of (owner id, character name, channel id).
_INITIAL_CREW = (
    (PLAYER_ID, "Ilsa", CHANNEL_ID),
    (PLAYER_ID, "Sefa", CHANNEL_ID),
    (OTHER_PLAYER_ID, "Orrin", CHANNEL_ID),
    (OTHER_PLAYER_ID, "Tovan", OTHER_CHANNEL_ID),
)


class Step(NamedTuple):
    """One executed action, with the database snapshots from before and after it."""

    generator: Callable
    user_id: int
    location: ChannelLocation
    before: dict
    after: dict
    is_rejected: bool

    def list_inserted_rows(self, table_name):
        old_rows = self.before[table_name]
        return [row for row in self.after[table_name].values() if row.id not in old_rows]

    def is_actor_gm(self, mission_id):
        return any(
            (gm.mission_id, gm.user_id) == (mission_id, self.user_id)
            for gm in self.before["game_masters"].values()
        )

    def list_newly_matching_rows(self, table_name, predicate):
        """Return the rows that satisfy `predicate` after the step, but did not before it."""
        old_ids = {row.id for row in self.before[table_name].values() if predicate(row)}
        return [
            row
            for row in self.after[table_name].values()
            if predicate(row) and row.id not in old_ids
        ]


class Simulation:
    """Synchronous, because Hypothesis cannot run coroutines."""

    def __init__(self, service, event_loop, ruleset):
        self.ruleset = ruleset
        self.snapshot = None
        # Both are keyed by generator.
        self.accepted_counts = Counter()
        self.rejected_counts = Counter()
        self._service = service
        self._event_loop = event_loop

    @property
    def step_count(self):
        return self.accepted_counts.total() + self.rejected_counts.total()

    def reset_database(self):
        """Replace all rows with two running missions, their crews, one link and one NPC."""
        self._service.random = Random(0)
        self.run_use_case(GM_ID, _delete_all_rows)
        directives = _STA_DIRECTIVES if self.ruleset is STA else ()
        self.run_use_case(
            GM_ID, mission_start.start_mission, "First mission", self.ruleset, directives
        )
        self.run_use_case(
            OTHER_GM_ID,
            mission_start.start_mission,
            "Elsewhere",
            self.ruleset,
            location=OTHER_HOME,
        )
        self.run_use_case(
            GM_ID, mission_channels.link_channel, None, False, location=LINKED_CHANNEL
        )
        for owner_id, name, channel_id in _INITIAL_CREW:
            self._join_with_new_character(owner_id, name, channel_id)
        npc_sheet = self._create_sheet("Vex", is_npc=True)
        self.run_use_case(GM_ID, characters.create_character, npc_sheet)
        self.refresh_snapshot()

    def run_use_case(self, user_id, use_case, *arguments, location=HOME):
        user = self._create_user(user_id, location)
        return self._event_loop.run_until_complete(user.write(use_case, *arguments))

    def refresh_snapshot(self):
        self.snapshot = self._event_loop.run_until_complete(self._create_user(GM_ID).get_snapshot())

    def run_step(self, random, weights_by_generator, should_fuzz=False, channel_id=CHANNEL_ID):
        old_snapshot = self.snapshot
        location = _pick_location(random, old_snapshot, channel_id)
        create_picker = partial(
            ArgumentPicker, self.ruleset, old_snapshot, channel_id, random, should_fuzz, location
        )
        generator, action, location = _generate_action(create_picker, weights_by_generator)
        is_rejected = False
        try:
            self.run_use_case(action.user_id, action.use_case, location=location)
        except undo.UndoBlockedError as error:
            self.run_use_case(action.user_id, undo.skip_action, error.mission_id, error.entry_id)
        except RuleError:
            is_rejected = True
        (self.rejected_counts if is_rejected else self.accepted_counts)[generator] += 1
        self.refresh_snapshot()
        return Step(generator, action.user_id, location, old_snapshot, self.snapshot, is_rejected)

    def run_step_in_random_channel(self, random, should_fuzz):
        channel_id = _pick_weighted_key(random, _CHANNEL_WEIGHTS)
        return self.run_step(random, ALL_ACTION_WEIGHTS, should_fuzz, channel_id)

    def render_public_text(self):
        """Return everything that a member who is outside the private threads can read."""
        texts = []
        for location in PUBLIC_LOCATIONS:
            user = self._create_user(_OUTSIDER_ID, location)
            rendering = user.read(_render_public_text, list(self.snapshot["missions"]))
            texts.append(self._event_loop.run_until_complete(rendering))
        return "\n".join(texts)

    def _join_with_new_character(self, owner_id, name, channel_id):
        insert_character = bind_arguments(characters.insert_character, self._create_sheet(name))
        request = self.run_use_case(
            owner_id,
            participants.join_mission,
            load_running_mission,
            insert_character,
            location=ChannelLocation(channel_id),
        )
        if request:
            self.run_use_case(GM_ID, approvals.approve_request, request.id)

    def _create_user(self, user_id, location=HOME):
        user = create_service_user(self._service, f"user {user_id}", user_id)
        return user.switch_location(location).replace_actor(is_channel_public=is_channel_public)

    def _create_sheet(self, name, is_npc=False):
        template = ILSA_SHEET if self.ruleset is STA else SEFA_SHEET
        return parse_sheet(template | {"Name": name}, self.ruleset, is_npc)


def _pick_weighted_key(random, weights_by_key):
    [key] = random.choices(list(weights_by_key), list(weights_by_key.values()))
    return key


def _pick_location(random, snapshot, channel_id):
    """Pick the home channel `channel_id`, or another location of the mission that runs there."""
    weights_by_location = {
        location: weight
        for location, weight in LOCATION_WEIGHTS[channel_id].items()
        if location.channel_id == channel_id or find_channel_mission_id(snapshot, location)
    }
    return _pick_weighted_key(random, weights_by_location)


def _generate_action(create_picker, weights_by_generator):
    """Return a random generator that has candidates, its action, and the action's location."""
    while True:
        picker = create_picker()
        generator = _pick_weighted_key(picker.random, weights_by_generator)
        try:
            return generator, generator(picker), picker.location
        except NoCandidateError:
            continue


def _render_public_text(uow, mission_ids):
    texts = [
        repr(uow.history.list_for_character(character, uow.get_user_audience()))
        for character in uow.characters.list_visible()
    ]
    for mission in filter(uow.is_in_mission, map(uow.missions.get_by_id, mission_ids)):
        recap = history.create_recap(uow, mission)
        log_entries = uow.journal.list_public_for_mission(mission.id)
        texts.append(format_log_file_header(recap))
        for audience in (recap.audience, uow.get_user_audience(mission)):
            texts.append(format_log_file_entries(audience, log_entries))
        payloads = [render_board(uow, mission), render_board_copy(uow, mission)]
        payloads += [render_request(uow, request) for request in list_pending_requests(mission)]
        payloads += [render_task_call(uow, call) for call in list_pending_task_calls(mission)]
        texts += map(repr, payloads)
    return "\n".join(texts)


def _delete_all_rows(uow):
    for table in reversed(metadata.sorted_tables):
        uow.session.execute(table.delete())
