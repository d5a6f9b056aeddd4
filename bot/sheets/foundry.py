"""Parsing actors exported by Foundry VTT's `sta` system."""
from pydantic import BaseModel, StrictInt, constr, root_validator, validator

from bot.models.serialization import JSONData
from bot.rules.errors import RuleError
from bot.rules.rulesets.sta import STA
from bot.rules.text import clean_text, normalize_text, truncate_text
from bot.sheets.base import MAX_COLLECTION_SIZE, check_item_count
from bot.sheets.sheet import Sheet, SheetBelief

_IntegerString = constr(strict=True, strip_whitespace=True, regex=r"^-?\d{1,9}$")
_SUPPORTED_ITEM_TYPES = ("value", "focus", "talent", "trait")


class _Document(BaseModel):
    type: str
    name: str

    @root_validator(pre=True)
    def _normalize_system_key(cls, values: dict[str, object]) -> dict[str, object]:
        # This key is `data` in Foundry 9 and `system` in Foundry 10.
        return {**values, "system": values.get("system") or values.get("data") or {}}


class _ItemData(BaseModel):
    used: bool | None = None
    challenged: bool | None = None


class _Item(_Document):
    system: _ItemData


class _RatingData(BaseModel):
    attributes: dict[str, StrictInt | _IntegerString | None] = {}  # type: ignore[valid-type]
    disciplines: dict[str, StrictInt | _IntegerString | None] = {}  # type: ignore[valid-type]

    @validator("attributes", "disciplines", pre=True)
    def _extract_ratings(cls, ratings: JSONData) -> dict[str, object]:
        values = {
            stat: rating.get("value") if isinstance(rating, dict) else rating
            for stat, rating in dict(ratings).items()
            if stat.title() in STA.stat_names
        }
        return {stat.title(): None if value == "" else value for stat, value in values.items()}


class _PartialActor(_Document):
    """The fields that identify an actor's game system."""

    system: _RatingData


class _ActorData(_RatingData):
    traits: str | None = None


class _Actor(_Document):
    system: _ActorData
    items: list[_Item] = []

    @validator("items", pre=True)
    def _filter_supported_items(cls, items: JSONData) -> list[dict[str, object]]:
        item_types = (normalize_text(truncate_text(str(dict(item).get("type")))) for item in items)
        supported_items = [
            dict(item, type=item_type)
            for item, item_type in zip(items, item_types)
            if item_type in _SUPPORTED_ITEM_TYPES
        ]
        check_item_count(
            len(supported_items), MAX_COLLECTION_SIZE, "Values, focuses, talents and traits"
        )
        return supported_items

    def list_named_items(self, item_type: str) -> list[_Item]:
        return [item for item in self.items if item.type == item_type and clean_text(item.name)]


def parse_actor(document: JSONData) -> Sheet:
    rating_data = _PartialActor.parse_obj(document).system
    ratings = rating_data.attributes | rating_data.disciplines
    if not ratings:
        raise RuleError(
            f"That Foundry actor is not from {STA.name}, the only system that can be read. "
            "Type this character in with /character create."
        )
    actor = _Actor.parse_obj(document)
    traits = [
        *(actor.system.traits or "").split(",", MAX_COLLECTION_SIZE),
        *(item.name for item in actor.list_named_items("trait")),
    ]
    return Sheet(
        name=actor.name,
        ruleset_key=STA.key,
        ratings={stat: int(rating) for stat, rating in ratings.items() if rating is not None},
        beliefs=tuple(_create_beliefs(actor.list_named_items("value"))),
        focuses=tuple(item.name for item in actor.list_named_items("focus")),
        talents=tuple(item.name for item in actor.list_named_items("talent")),
        traits=tuple(trait for trait in traits if clean_text(trait)),
    )


def _create_beliefs(items: list[_Item]) -> list[SheetBelief]:
    """Merge duplicate Values, which Foundry allows. One is crossed out if any duplicate is."""
    crossed_out_keys = {
        normalize_text(item.name) for item in items if item.system.used or item.system.challenged
    }
    texts_by_key = {normalize_text(item.name): item.name for item in items}
    return [
        SheetBelief(text=text, is_crossed_out=key in crossed_out_keys)
        for key, text in texts_by_key.items()
    ]
