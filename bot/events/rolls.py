"""Events about rolls and Determination spends."""
from bot.events.base import Event
from bot.events.tasks import TrackChange
from bot.models import Effect
from bot.models.rolls import MomentumSpend, TraitScope
from bot.models.serialization import ValueObject
from bot.models.user_text import EMPTY_TEXT, UserText
from bot.rules.adjustments import Adjustment


class ContestResult(ValueObject):
    winner_name: UserText
    loser_name: UserText
    amount: int
    earns_threat: bool = False


class RollResult(ValueObject):
    roller_name: UserText
    stats_label: str
    faces: tuple[int, ...]
    success_count: int
    complication_count: int = 0
    difficulty: int | None = None
    # True if surplus successes become Threat instead of Momentum.
    earns_threat: bool = False
    is_success_at_cost: bool = False
    is_secret: bool = False
    contest: ContestResult | None = None
    # Never set for a secret track.
    track_change: TrackChange | None = None


class RollMade(Event, event_type="roll_made"):
    result: RollResult
    # The belief that set a die.
    belief_text: UserText = EMPTY_TEXT
    task: UserText = EMPTY_TEXT


class DiceRerolled(Event, event_type="dice_rerolled"):
    """Exactly one of `belief_text` and `talent` is set."""

    result: RollResult
    dice_count: int
    belief_text: UserText = EMPTY_TEXT
    talent: UserText = EMPTY_TEXT


class RollAssisted(Event, event_type="roll_assisted"):
    result: RollResult
    assistant_name: UserText
    stats_label: str
    face: int


class DifficultySet(Event, event_type="difficulty_set"):
    result: RollResult


class RollAdjusted(Event, event_type="roll_adjusted"):
    result: RollResult
    adjustment: Adjustment
    trait: UserText = EMPTY_TEXT


class RollRevealed(Event, event_type="roll_revealed"):
    result: RollResult
    task: UserText = EMPTY_TEXT


class MomentumSpent(Event, event_type="momentum_spent"):
    roller_name: UserText
    spend: MomentumSpend
    is_threat: bool = False
    track_change: TrackChange | None = None


class RollVetoed(Event, event_type="roll_vetoed"):
    roller_name: UserText
    stats_label: str
    track_change: TrackChange | None = None


class DeterminationSpent(Event, event_type="determination_spent"):
    ruleset_key: str
    character_name: UserText
    effect: Effect
    belief_text: UserText = EMPTY_TEXT
    detail: UserText = EMPTY_TEXT
    removed_trait: UserText = EMPTY_TEXT
    # Each is set only for a trait that is not the character's.
    added_trait_scope: TraitScope | None = None
    removed_trait_scope: TraitScope | None = None


class SpendVetoed(Event, event_type="spend_vetoed"):
    ruleset_key: str
    character_name: UserText
    effect: Effect


class SpendReleased(Event, event_type="spend_released"):
    """A spend that awaited a roll was applied to dice that the bot did not roll."""

    ruleset_key: str
    character_name: UserText
    effect: Effect
