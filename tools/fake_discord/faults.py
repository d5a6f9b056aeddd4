"""Fault injection for REST requests."""

import asyncio
import re
from dataclasses import dataclass

from .protocol import JsonObject, RequestLine


@dataclass
class Fault:
    """An error response or a dropped connection for the next `remaining_count` matches."""

    method: str
    path_pattern: str
    # None drops the connection without a response.
    status: int | None
    code: int
    # A float, so that `math.inf` fails every matching request.
    remaining_count: float
    retry_after_seconds: float
    # If true, the request takes effect and only its response is an error.
    should_apply_request: bool

    def consume_request(self, request_line: RequestLine) -> bool:
        """Return whether the request must fail, and decrement `remaining_count` if so."""
        is_match = self.remaining_count > 0 and _match_request(
            request_line, self.method, self.path_pattern
        )
        if is_match:
            self.remaining_count -= 1
        return is_match

    def build_payload(self) -> JsonObject:
        """Return the body of the error response."""
        payload: JsonObject = {"code": self.code, "message": "Injected fault"}
        if self.status == 429:
            payload.update({"retry_after": self.retry_after_seconds, "global": False})
        return payload


class RequestDelay:
    """Suspends the next matching request, before it takes effect, until `resume_request`."""

    def __init__(self, method: str, path_pattern: str) -> None:
        self.method = method
        self.path_pattern = path_pattern
        self.has_received_request = False
        self._resume_event = asyncio.Event()

    async def suspend_request(self, request_line: RequestLine) -> None:
        """Wait for `resume_request` if `request_line` is the first match."""
        if not self.has_received_request and _match_request(
            request_line, self.method, self.path_pattern
        ):
            self.has_received_request = True
            await self._resume_event.wait()

    def resume_request(self) -> None:
        self._resume_event.set()


def _match_request(request_line: RequestLine, method: str, path_pattern: str) -> bool:
    return request_line.method == method and re.search(path_pattern, request_line.path) is not None
