"""Random selection of users, rows and input text from a database snapshot."""
from bot.models import ParticipantStatus
from bot.rules import limits, pools
from tests.service.random_play.locations import get_scene_location

PRIVATE_TEXT_PREFIX = "Private"
USER_IDS = GM_ID, OTHER_GM_ID, PLAYER_ID, OTHER_PLAYER_ID = 1, 2, 3, 4
FUZZ_PROBABILITY = 0.15
# Small enough that `pick_text` returns duplicates.
DISTINCT_TEXT_COUNT = 30
INVALID_TEXTS = (" ", "x" * (limits.SITUATION.max_length + 1))


class NoCandidateError(Exception):
    """The snapshot has no row that the action can apply to."""


class ArgumentPicker:
    """Picks arguments that are probably valid. With `should_fuzz`, some are arbitrary instead."""

    def __init__(self, ruleset, snapshot, channel_id, random, should_fuzz, location):
        self.ruleset = ruleset
        self.channel_id = channel_id
        self.random = random
        self.should_fuzz = should_fuzz
        # Where the action runs. A generator can replace it.
        self.location = location
        self._snapshot = snapshot

    @property
    def mission(self):
        return self.pick_item(
            self.list_rows("missions", channel_id=self.channel_id, is_running=True)
        )

    def list_rows(self, table_name, **column_values):
        return [
            row
            for row in self._snapshot[table_name].values()
            if all(getattr(row, name) == value for name, value in column_values.items())
        ]

    def list_mission_rows(self, table_name, **column_values):
        return self.list_rows(table_name, mission_id=self.mission.id, **column_values)

    def list_location_scenes(self):
        """Return the open scene in `location`, as a list of at most one row."""
        return self.list_mission_rows("scenes", channel_id=self.location.channel_id, is_open=True)

    def list_open_scene_rows(self, table_name, **column_values):
        rows = self.list_mission_rows(table_name, **column_values)
        return [row for row in rows if self._snapshot["scenes"][row.scene_id].is_open]

    def list_participants(self, status):
        return self.list_mission_rows("participants", status=status)

    def list_active_characters(self):
        return [
            self.get_character(participant.id)
            for status in (ParticipantStatus.CREW, ParticipantStatus.NPC)
            for participant in self.list_participants(status)
        ]

    def get_character(self, participant_id):
        participant = self._snapshot["participants"][participant_id]
        return self._snapshot["characters"][participant.character_id]

    def pick_item(self, candidates, fuzz_candidates=()):
        """Pick from `candidates`, or from `fuzz_candidates` with FUZZ_PROBABILITY if fuzzing."""
        if not candidates:
            raise NoCandidateError
        is_fuzzed = fuzz_candidates and self.should_fuzz and self.random.random() < FUZZ_PROBABILITY
        return self.random.choice(list(fuzz_candidates if is_fuzzed else candidates))

    def pick_boolean(self):
        return self.pick_item([True, False])

    def pick_optional(self, value, probability=0.5):
        """Return `value` with `probability`, or else None."""
        return value if self.random.random() < probability else None

    def pick_text(self):
        """Pick a text that has PRIVATE_TEXT_PREFIX in a private thread."""
        is_private = self.location.is_private_thread
        return self.pick_sheet_text(PRIVATE_TEXT_PREFIX if is_private else "Text")

    def pick_sheet_text(self, prefix="Text"):
        """Pick a text for a sheet, which is public wherever it is written."""
        valid_text = f"{prefix} {self.random.randrange(DISTINCT_TEXT_COUNT):02}"
        return self.pick_item([valid_text], INVALID_TEXTS)

    def pick_gm_id(self):
        return self.pick_item(
            [gm.user_id for gm in self.list_mission_rows("game_masters")], USER_IDS
        )

    def pick_owner_id(self, character):
        return self.pick_item([character.owner_id], USER_IDS)

    def pick_controller_id(self, row):
        """Pick the owner of the row's participant, or a GM if it has no participant."""
        if row.participant_id is None:
            return self.pick_gm_id()
        return self.pick_owner_id(self.get_character(row.participant_id))

    def pick_character(self, candidates):
        return self.pick_item(candidates, self.list_rows("characters"))

    def pick_active_character(self):
        return self.pick_character(self.list_active_characters())

    def pick_crew_member_or_npc(self):
        """Pick a crew member or, with half the weight, an NPC, which need not be a participant."""
        crew = [character for character in self.list_active_characters() if not character.is_npc]
        gm_id = self.list_mission_rows("game_masters")[0].user_id
        return self.pick_character(
            2 * crew + self.list_rows("characters", is_npc=True, owner_id=gm_id)
        )

    def pick_spender(self):
        """Pick a character who has Determination, or an NPC if there is enough Threat."""
        crew = self.list_participants(ParticipantStatus.CREW)
        participants = [participant for participant in crew if participant.determination]
        if self.mission.threat >= pools.THREAT_PER_POINT:
            participants += self.list_participants(ParticipantStatus.NPC)
        return self.pick_character(
            [self.get_character(participant.id) for participant in participants]
        )

    def pick_belief_query(self, character, stat=None):
        """Pick a belief of `character` or a Directive, restricted to `stat` if that is given."""
        character_beliefs = self.list_rows("beliefs", character_id=character.id)
        beliefs = character_beliefs + self.list_mission_rows("beliefs")
        usable_beliefs = [
            belief
            for belief in beliefs
            if not belief.is_crossed_out and stat in (None, belief.stat)
        ]
        return f"belief:{self.pick_item(usable_beliefs, beliefs).id}"

    def pick_stat_pair(self):
        """Return a roll expression, and its first stat if the ruleset has stat beliefs, or None."""
        first_stat, second_stat = (
            self.pick_item(group.names[:4]) for group in self.ruleset.stat_groups
        )
        expression = self.pick_item([f"{first_stat} + {second_stat}"], ["10+4", first_stat])
        return expression, first_stat if self.ruleset.has_stat_beliefs else None

    def pick_card_row(self, table_name, candidates):
        """Pick a row whose button is clicked, and set `location` to that of the row's scene."""
        row = self.pick_item(candidates, self.list_rows(table_name))
        if scene := self._snapshot["scenes"].get(getattr(row, "scene_id", None)):
            self.location = get_scene_location(scene)
        return row

    def pick_request(self, table_name, status):
        candidates = self.list_mission_rows(table_name, status=status)
        return self.pick_card_row(table_name, candidates)

    def pick_recent_row(self, table_name):
        """Pick one of the open scenes' last three rolls or spends that are not vetoed."""
        rows = self.list_open_scene_rows(table_name, is_vetoed=False)
        return self.pick_card_row(table_name, rows[-3:])
