"""Generic constraints that raise the "Invalid Form Body" API error."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sized

from ..errors import create_invalid_body_error


def require_condition(condition: object, error_detail: str) -> None:
    """Require `condition` to be truthy."""
    if not condition:
        raise create_invalid_body_error(error_detail)


def require_length(
    field_name: str, value: Sized | None, max_length: int, min_length: int = 0
) -> None:
    """Require `min_length <= len(value) <= max_length`. None has length 0."""
    length = len(value or ())
    if not min_length <= length <= max_length:
        raise create_invalid_body_error(
            f"{field_name} must have length {min_length} to {max_length}, "
            f"got {length}: {value!r:.80}"
        )


def require_unique_values(field_name: str, values: Iterable[Hashable]) -> None:
    """Require `values` to contain no duplicates."""
    duplicates = [value for value, count in Counter(values).items() if count > 1]
    require_condition(not duplicates, f"{field_name} must be unique, got duplicates {duplicates}")
