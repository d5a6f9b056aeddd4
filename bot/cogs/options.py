"""Option types that several commands share."""
from enum import Enum
from typing import Iterable, Mapping

import discord
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.rules import dice, limits
from bot.rules.rulesets import RULESETS
from bot.rules.rulesets.schema import Ruleset


class ChoiceTransformer(Transformer):
    """A string option with fixed choices, each of which maps to an object."""

    def __init__(
        self, objects_by_value: Mapping[str, object], labels_by_value: Mapping[str, str] = {}
    ) -> None:
        """Both mappings are keyed by choice value. A label defaults to the value."""
        self._objects, self._labels = objects_by_value, labels_by_value

    @property
    def choices(self) -> list[Choice[str | int | float]]:
        return [Choice(name=self._labels.get(value, value), value=value) for value in self._objects]

    async def transform(self, interaction: discord.Interaction, value: str) -> object:
        return self._objects[value]


def create_enum_transformer(members: Iterable[Enum]) -> ChoiceTransformer:
    """Label the choices by value. discord.py's own enum support would use the member names."""
    return ChoiceTransformer({member.value: member for member in members})


_RULESET_LABELS = {key: ruleset.name for key, ruleset in RULESETS.items()}

RulesetOption = Transform[Ruleset, ChoiceTransformer(RULESETS, _RULESET_LABELS)]
DifficultyOption = Range[int, 0, limits.MAX_DIFFICULTY]
RatingOption = Range[int, 0, limits.MAX_RATING]
ComplicationRangeOption = Range[int, 1, dice.DIE_SIDES]
