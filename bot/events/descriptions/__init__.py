"""The player-facing sentence for each event, shared by replies, the log, recaps and exports.

Importing a module of this package registers its descriptions.
"""
from bot.events.descriptions import (
    administration,
    characters,
    dilemmas,
    missions,
    rolls,
    tasks,
    turn_orders,
)
from bot.events.descriptions.base import describe_event

__all__ = [
    "administration",
    "characters",
    "describe_event",
    "dilemmas",
    "missions",
    "rolls",
    "tasks",
    "turn_orders",
]
