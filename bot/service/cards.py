"""Which posted messages an action outdates. A card is a message that displays one row."""
from typing import Iterator, NamedTuple, Sequence, cast

from bot.models import (
    ApprovalRequest,
    Base,
    Belief,
    Character,
    Dilemma,
    Mission,
    Roll,
    Spend,
    TaskCall,
)
from bot.repositories.row_changes import RowChange, RowChangeRepository

CardModel = ApprovalRequest | Dilemma | Roll | Spend | TaskCall

CARD_MODELS: dict[str, type[CardModel]] = {
    ApprovalRequest.__tablename__: ApprovalRequest,
    Dilemma.__tablename__: Dilemma,
    Roll.__tablename__: Roll,
    Spend.__tablename__: Spend,
    TaskCall.__tablename__: TaskCall,
}
# Replaces the table name in the key of a dilemma's second message, which prompts the GM.
COMPLICATION_PROMPT_TABLE = "complication_prompts"


class CardKey(NamedTuple):
    """A row of one of CARD_MODELS, a character for its sheet, or a mission for its recap."""

    table: str
    row_id: int


def create_card_key(instance: Base) -> CardKey:
    # `Table.name` is a subclass of str, which an event cannot serialize.
    return CardKey(str(instance.__table__.name), instance.id)


def find_card_model(repository: RowChangeRepository, table: str, row_id: int) -> CardModel | None:
    return cast(CardModel | None, repository.find_row(CARD_MODELS[table], row_id))


def list_stale_cards(repository: RowChangeRepository, changes: Sequence[RowChange]) -> set[CardKey]:
    """Return the cards that display a row in `changes`, except those of inserted rows."""
    inserted_keys = {
        CardKey(change.table, change.row_id) for change in changes if not change.before
    }
    keys = {key for change in changes for key in _iterate_affected_cards(repository, change)}
    return keys - inserted_keys


def _iterate_affected_cards(
    repository: RowChangeRepository, change: RowChange
) -> Iterator[CardKey]:
    before, after = change.before or {}, change.after or {}
    if change.table in CARD_MODELS:
        yield CardKey(change.table, change.row_id)
    if change.table == Dilemma.__tablename__ and "status" in before:
        yield CardKey(COMPLICATION_PROMPT_TABLE, change.row_id)
    if change.table == Spend.__tablename__:
        spend = repository.find_row(Spend, change.row_id) if after else None
        if roll_id := (spend and spend.roll_id) or before.get("roll_id"):
            yield CardKey(Roll.__tablename__, roll_id)
    # Only a crossed-out belief has a button, on its sheet and on its mission's recap.
    if change.table == Belief.__tablename__ and before.get("is_crossed_out"):
        belief = repository.find_row(Belief, change.row_id) if after else None
        if character_id := belief.character_id if belief else before.get("character_id"):
            yield CardKey(Character.__tablename__, character_id)
        if mission_id := before.get("crossed_out_mission_id"):
            yield CardKey(Mission.__tablename__, mission_id)
