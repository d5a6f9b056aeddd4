"""The turn order of a scene's conflict.

A combatant's key is its character's id if it is in the crew, and a negative number otherwise.
"""
from enum import Enum

from bot.models.serialization import ValueObject
from bot.models.user_text import UserText


class Side(str, Enum):
    CREW = "crew"
    NPCS = "npcs"

    @property
    def opponent(self) -> "Side":
        return Side.NPCS if self is Side.CREW else Side.CREW


class NpcCombatant(ValueObject):
    key: int
    name: UserText
    # None for an NPC with no sheet.
    character_id: int | None = None


class TurnOrder(ValueObject):
    """The crew is not stored, so that a character who joins the mission is in its conflicts."""

    round_number: int = 1
    # Counts the changes of turn, which makes the buttons of an earlier turn stale.
    turn_number: int = 0
    # Unix time, or 0 if unknown.
    turn_started_at: int = 0
    npcs: tuple[NpcCombatant, ...] = ()
    absent_character_ids: tuple[int, ...] = ()
    acted_keys: tuple[int, ...] = ()
    # None until a combatant of `next_side` is chosen.
    current_key: int | None = None
    next_side: Side = Side.CREW
    # The side that has kept the initiative since an opponent last acted.
    keeping_side: Side | None = None
    # The combatant whose Extra Action interrupts the current turn.
    extra_action_key: int | None = None
