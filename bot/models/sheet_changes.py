"""Value objects that describe the state of a sheet, and differences between two states."""
from bot.models.serialization import ValueObject
from bot.models.user_text import EMPTY_TEXT, UserText


class RatingChange(ValueObject):
    stat: str
    before: int | None
    after: int | None


class BeliefChange(ValueObject):
    """An empty `old_text` adds a belief, and an empty `new_text` removes one."""

    stat: str | None = None
    old_text: UserText = EMPTY_TEXT
    new_text: UserText = EMPTY_TEXT
    was_crossed_out: bool = False
    should_cross_out: bool = False


class SheetItem(ValueObject):
    """One text on a sheet. `label` is its kind, such as "Value" or "Talent", or its stat."""

    label: str
    text: UserText


class SheetSnapshot(ValueObject):
    ratings: dict[str, int]
    beliefs: tuple[SheetItem, ...]
    crossed_out_beliefs: tuple[SheetItem, ...] = ()
    # The name, focuses, talents and traits.
    details: tuple[SheetItem, ...]


class SheetDiff(ValueObject):
    rating_changes: tuple[RatingChange, ...] = ()
    removed_beliefs: tuple[UserText, ...] = ()
    added_beliefs: tuple[UserText, ...] = ()
    crossed_out_beliefs: tuple[UserText, ...] = ()
    restored_beliefs: tuple[UserText, ...] = ()
    removed_details: tuple[SheetItem, ...] = ()
    added_details: tuple[SheetItem, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not any(value for _, value in self)
