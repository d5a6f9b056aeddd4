"""Limits on text lengths and collection sizes."""
from typing import NamedTuple


class TextLimit(NamedTuple):
    field_name: str
    max_length: int


NAME = TextLimit("name", 80)
TITLE = TextLimit("title", 100)
BELIEF_TEXT = TextLimit("wording", 200)
TRAIT = TextLimit("trait", 200)
TALENT = TextLimit("talent", 200)
FOCUS = TextLimit("focus", 200)
DETAIL = TextLimit("detail", 200)
COMPLICATION = TextLimit("complication", 200)
TASK = TextLimit("task", 200)
REASON = TextLimit("reason", 200)
SITUATION = TextLimit("situation", 500)

MAX_CHARACTERS_PER_USER = 100
MAX_CREW_SIZE = 20
MAX_GMS = 20
MAX_LINKED_CHANNELS = 100
MAX_OPEN_SCENES = 200
MAX_PENDING_APPROVALS_PER_USER = 10
MAX_DIRECTIVES = 12
MAX_BELIEFS = 8
MAX_TRAITS = 25
MAX_FOCUSES = 50
MAX_TALENTS = 50
MAX_ASSISTS = 25
MAX_POTENCY = 9
MAX_NPC_COMBATANTS = 20
MAX_TRACKS = 20
MAX_TRACK_SIZE = 100
MAX_PENDING_TASK_CALLS = 50
MAX_MOMENTUM_SPENDS = 25
MAX_BONUS_MOMENTUM = 20
MAX_RATING = 20
MAX_DIFFICULTY = 20
MAX_POOL_CHANGE = 100
MAX_HISTORY_ENTRIES = 50_000
MAX_HISTORY_BYTES = 32 * 1024 * 1024
MAX_FILE_BYTES = 8 * 1024 * 1024
