"""Exceptions raised by the fake Discord."""

import asyncio
from collections.abc import Iterable

from .protocol import ErrorCode, RequestLine


class ClientValidationError(Exception):
    """The Discord client would reject the member's input, so no interaction is sent."""


class ResponseTimeoutError(asyncio.TimeoutError):
    """The bot did not respond before the timeout."""


class ApiError(Exception):
    """An error response from the REST API.

    `is_unavoidable` marks an error that a correct bot can also receive, such as the response to
    an edit of a message that a member has deleted.
    """

    def __init__(self, status: int, code: int, reason: str, is_unavoidable: bool = False) -> None:
        super().__init__(status, code, reason)
        self.status = status
        self.code = int(code)
        self.reason = reason
        self.is_unavoidable = is_unavoidable
        self.request_line: RequestLine | None = None

    def __repr__(self) -> str:
        return f"{self.status} ({self.code}) {self.reason} [{' '.join(self.request_line or ())}]"

    def __str__(self) -> str:
        return repr(self)


def create_invalid_body_error(detail: str) -> ApiError:
    """Return the HTTP 400 error for a request body that fails validation."""
    return ApiError(400, ErrorCode.INVALID_FORM_BODY, f"Invalid Form Body: {detail}")


def format_names(names: Iterable[str]) -> str:
    """Format `names` as a quoted, comma-separated list for an error message."""
    return ", ".join(f'"{name}"' for name in names) or "none"
