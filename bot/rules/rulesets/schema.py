"""The data that defines a game. Shared code reads these fields and never branches on the key."""
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Mapping

from bot.models import Choice, Effect, StatConstraint
from bot.rules.errors import RuleError


@dataclass(frozen=True)
class Outcome:
    """The consequences of one answer to a dilemma."""

    grants_point: bool = True
    adds_complication: bool = False
    crosses_out_belief: bool = False
    constraint: StatConstraint | None = None
    # Shown to players. "{stat}" is replaced by the belief's stat.
    description: str = ""
    # Replaces `description` if the answer applies to a roll that was already made.
    description_after_roll: str = ""


@dataclass(frozen=True)
class BeliefKind:
    name: str
    outcomes: Mapping[Choice, Outcome]
    requires_situation: bool = False


@dataclass(frozen=True)
class StatGroup:
    singular: str
    plural: str
    names: tuple[str, ...]
    example: str
    heading_aliases: tuple[str, ...] = ()


class MomentumEffect(Enum):
    # The table judges the effect, and the bot only takes the price.
    NARRATED = auto()
    CHANGE_TRAIT = auto()
    ADD_PROGRESS = auto()


@dataclass(frozen=True)
class MomentumOption:
    """A usual spend of Momentum or Threat."""

    name: str
    cost: int
    # How often one task can buy it, or None for no limit.
    max_count: int | None = 1
    effect: MomentumEffect = MomentumEffect.NARRATED
    is_for_defender: bool = False


@dataclass(frozen=True)
class Ruleset:
    key: str
    name: str
    colour: int
    mission_noun: str
    crew_noun: str
    test_noun: str
    # The noun for a belief that supports a spend, as in "Choose a ...".
    belief_noun: str
    # A target number is one stat of each group. With a focus, the second is the critical threshold.
    stat_groups: tuple[StatGroup, StatGroup]
    character_belief_kind: BeliefKind
    # The label and placeholder of the beliefs field in the sheet modal.
    beliefs_label: str
    beliefs_example: str
    benefits: Mapping[Effect, str]
    momentum_options: tuple[MomentumOption, ...] = ()
    # The GM's usual spends.
    threat_options: tuple[MomentumOption, ...] = ()
    # The Momentum or Threat that each assistant after the first costs.
    further_assistant_cost: int = 0
    # True if a ship can assist. It always has a focus, and is never a further assistant.
    has_ships: bool = False
    can_free_reroll_repeat: bool = True
    does_assist_use_turn: bool = False
    # True if keeping the initiative can give the same character another action.
    can_keep_own_turn: bool = False
    # What a pass marks on a track before modifiers. None stands for the second stat's rating.
    base_progress: int | None = None
    # The parts of a track's size at which a breakthrough occurs.
    breakthrough_fractions: tuple[Fraction, ...] = ()
    directive_kinds: tuple[BeliefKind, ...] = ()
    # The kind and text of an optional Directive that carries over to a channel's next mission.
    standing_directive: tuple[str, str] | None = None
    # True if each belief belongs to a stat of the first group, and disables it when crossed out.
    has_stat_beliefs: bool = False
    # The lowest rating at which such a stat keeps its belief when priorities shift.
    min_belief_rating: int = 0
    # True if the smaller of two numeric operands is the second stat, regardless of input order.
    is_second_stat_smaller: bool = False

    @property
    def stat_names(self) -> tuple[str, ...]:
        return self.stat_groups[0].names + self.stat_groups[1].names

    @property
    def belief_stats(self) -> tuple[str, ...]:
        return self.stat_groups[0].names if self.has_stat_beliefs else ()

    @property
    def restore_verb(self) -> str:
        """The game's verb for restoring a crossed-out belief."""
        return "Recover" if self.has_stat_beliefs else "Rewrite"

    @property
    def beliefs_command(self) -> str:
        return "/drive" if self.has_stat_beliefs else "/value"

    def get_belief_kind(self, name: str) -> BeliefKind:
        for kind in (self.character_belief_kind, *self.directive_kinds):
            if kind.name == name:
                return kind
        raise RuleError(f"{self.name} has no {name}s. Leave that out.")
