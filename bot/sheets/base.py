"""The base class of the models in an export file, and limits on their collection sizes."""
from pydantic import BaseModel, Extra, root_validator

from bot.rules.errors import RuleError
from bot.rules.text import clean_text, truncate_text

# pydantic collects every error, which takes a minute for a large collection of invalid items.
MAX_COLLECTION_SIZE = 250


def check_item_count(item_count: int, max_count: int, plural_noun: str) -> None:
    if item_count > max_count:
        raise RuleError(
            f"That is {item_count} {plural_noun}, and the limit is {max_count}. Leave some out."
        )


class FileModel(BaseModel):
    """An immutable model whose field aliases are the keys of the export file format."""

    class Config:
        frozen = True
        extra = Extra.forbid
        allow_population_by_field_name = True
        copy_on_model_validation = False

    @root_validator(pre=True)
    def _check_collection_sizes(cls, values: dict[str, object]) -> dict[str, object]:
        check_item_count(len(values), MAX_COLLECTION_SIZE, "fields")
        for key, value in values.items():
            if isinstance(value, (list, dict)):
                plural_noun = f"entries under “{truncate_text(clean_text(key))}”"
                check_item_count(len(value), MAX_COLLECTION_SIZE, plural_noun)
        return values
