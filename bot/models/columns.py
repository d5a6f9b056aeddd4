"""Typed column factories."""
import enum
from typing import Any, Callable, Mapping, TypeVar, cast

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Enum,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Text,
    TypeDecorator,
    text,
)
from sqlalchemy.engine import Dialect
from sqlalchemy.orm import Mapped, relationship

from bot.models.serialization import JSONData, create_tuple_parser, serialize_value
from bot.models.user_text import EMPTY_TEXT, UserText

Value = TypeVar("Value")
EnumMember = TypeVar("EnumMember", bound=enum.Enum)

# SQLite autoincrements a primary key only if its type is INTEGER.
_PRIMARY_KEY_TYPE = BigInteger().with_variant(Integer, "sqlite")
_MAX_ENUM_LENGTH = 32


class JSONValue(TypeDecorator):  # type: ignore[type-arg]
    """A JSON column that is parsed on load. Only assignment is tracked, not in-place mutation."""

    impl = JSON
    cache_ok = True

    def __init__(self, parse_json: Callable[[JSONData], object]) -> None:
        super().__init__(none_as_null=True)
        self.parse_json = parse_json

    def process_bind_param(self, value: object, dialect: Dialect) -> JSONData:
        return serialize_value(value)

    def process_result_value(self, value: JSONData, dialect: Dialect) -> object:
        return None if value is None else self.parse_json(value)

    def compare_values(self, old: object, new: object) -> bool:
        # Equal UserText values can differ in attribution.
        return old == new and bool(serialize_value(old) == serialize_value(new))


def define_primary_key() -> Mapped[int]:
    return cast("Mapped[int]", Column(_PRIMARY_KEY_TYPE, primary_key=True))


def define_foreign_key(table: str, *, index: bool = True) -> Mapped[int]:
    column = Column(BigInteger, ForeignKey(f"{table}.id"), nullable=False, index=index)
    return cast("Mapped[int]", column)


def define_optional_foreign_key(table: str, *, index: bool = True) -> Mapped[int | None]:
    return cast("Mapped[int | None]", Column(BigInteger, ForeignKey(f"{table}.id"), index=index))


def define_big_integer(default: int | None = None) -> Mapped[int]:
    return cast("Mapped[int]", Column(BigInteger, nullable=False, default=default))


def define_optional_big_integer(*, index: bool = False) -> Mapped[int | None]:
    return cast("Mapped[int | None]", Column(BigInteger, index=index))


def define_integer(default: int = 0) -> Mapped[int]:
    return cast("Mapped[int]", Column(Integer, nullable=False, default=default))


def define_optional_integer() -> Mapped[int | None]:
    return cast("Mapped[int | None]", Column(Integer))


def define_boolean(default: bool = False) -> Mapped[bool]:
    return cast("Mapped[bool]", Column(Boolean, nullable=False, default=default))


def define_string() -> Mapped[str]:
    return cast("Mapped[str]", Column(Text, nullable=False))


def define_optional_string() -> Mapped[str | None]:
    return cast("Mapped[str | None]", Column(Text))


def define_bytes() -> Mapped[bytes]:
    return cast("Mapped[bytes]", Column(LargeBinary, nullable=False))


def define_enum(enum_class: type[EnumMember]) -> Mapped[EnumMember]:
    return cast("Mapped[EnumMember]", Column(_create_enum_type(enum_class), nullable=False))


def define_optional_enum(enum_class: type[EnumMember]) -> Mapped[EnumMember | None]:
    return cast("Mapped[EnumMember | None]", Column(_create_enum_type(enum_class)))


def define_user_text() -> Mapped[UserText]:
    return _define_json(UserText.parse_json, EMPTY_TEXT)


def define_tuple(parse_item: Callable[[JSONData], Value]) -> Mapped[tuple[Value, ...]]:
    return _define_json(create_tuple_parser(parse_item), ())


def define_user_text_tuple() -> Mapped[tuple[UserText, ...]]:
    return define_tuple(UserText.parse_json)


def define_mapping(parse_value: Callable[[JSONData], Value]) -> Mapped[Mapping[str, Value]]:
    def parse_mapping(data: JSONData) -> Mapping[str, Value]:
        return {key: parse_value(value) for key, value in data.items()}

    return _define_json(parse_mapping, {})


def define_json_value(parse_json: Callable[[JSONData], Value]) -> Mapped[Value]:
    return cast("Mapped[Value]", Column(JSONValue(parse_json), nullable=False))


def define_optional_json_value(parse_json: Callable[[JSONData], Value]) -> Mapped[Value | None]:
    return cast("Mapped[Value | None]", Column(JSONValue(parse_json)))


def define_json_data(*, nullable: bool = False) -> Mapped[JSONData]:
    return cast("Mapped[JSONData]", Column(JSON(none_as_null=True), nullable=nullable))


def define_relationship(target: str, **options: Any) -> Mapped[Value]:
    """Wrap `relationship`, whose stub is not assignable to a `Mapped` annotation."""
    return cast("Mapped[Value]", relationship(target, **options))


def define_partial_unique_index(name: str, condition: str, *column_names: str) -> Index:
    where_clause = text(condition)
    return Index(
        name, *column_names, unique=True, sqlite_where=where_clause, postgresql_where=where_clause
    )


def _define_json(parse_json: Callable[[JSONData], Value], default: Value) -> Mapped[Value]:
    return cast("Mapped[Value]", Column(JSONValue(parse_json), nullable=False, default=default))


def _create_enum_type(enum_class: type[enum.Enum]) -> Enum:
    values = [member.value for member in enum_class]
    return Enum(
        enum_class, native_enum=False, length=_MAX_ENUM_LENGTH, values_callable=lambda _: values
    )
