"""The declarative base, and typed access to relationships that cross modules."""
from functools import cache
from typing import ClassVar, Generic, TypeVar, cast

from sqlalchemy import MetaData, Table
from sqlalchemy.orm import Mapped, QueryableAttribute, RelationshipProperty, registry
from sqlalchemy.orm.attributes import set_committed_value

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# Posted components contain row ids, so a deleted row's id must never be assigned again.
AUTOINCREMENT_OPTIONS = {"sqlite_autoincrement": True}


@registry(metadata=metadata, constructor=None).as_declarative_base()  # type: ignore[arg-type]
class Base:
    __table__: ClassVar[Table]
    id: Mapped[int]

    def __init__(self, **values: object) -> None:
        # SQLAlchemy applies column defaults at flush, but rules read new objects before that.
        for name, value in (_get_column_defaults(self.__table__) | values).items():
            setattr(self, name, value)

    def assign_changed(self, **values: object) -> None:
        """Skip equal values. Any assignment makes the flush visit each relationship."""
        for name, value in values.items():
            if getattr(self, name) != value:
                setattr(self, name, value)


@cache
def _get_column_defaults(table: Table) -> dict[str, object]:
    return {column.name: getattr(column.default, "arg") for column in table.c if column.default}


Model = TypeVar("Model", bound=Base)
Value = TypeVar("Value")


class AttachedRelationship(Generic[Model, Value]):
    """A relationship added to a model of an imported module, which avoids an import cycle."""

    def __init__(
        self, model: type[Model], name: str, definition: "RelationshipProperty[Value]"
    ) -> None:
        setattr(model, name, definition)
        self._name = name
        self.attribute = cast(QueryableAttribute, getattr(model, name))

    def get_value(self, instance: Model) -> Value:
        return cast(Value, getattr(instance, self._name))

    def set_value(self, instance: Model, value: Value) -> None:
        setattr(instance, self._name, value)

    def set_loaded_value(self, instance: Model, value: Value) -> None:
        """Set the value as if a query had loaded it."""
        set_committed_value(instance, self._name, value)
