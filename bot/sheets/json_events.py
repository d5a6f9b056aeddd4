"""Parsing JSON with ijson, within limits. `json.loads` holds the GIL and the whole document."""
import re
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Generator, Iterator, TextIO

import ijson

from bot.models.serialization import JSONData

# An ijson event name, and its value.
JSONEvent = tuple[str, JSONData]

MAX_EVENT_COUNT = 10_000_000
MAX_DEPTH = 100
# ijson buffers a whole token. One emoji can quadruple the size of that buffer.
MAX_TOKEN_LENGTH = 8 * 1024 * 1024
MAX_WIDE_TOKEN_LENGTH = MAX_TOKEN_LENGTH // 4
CHUNK_LENGTH = 64 * 1024
DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

# Only this backend exists on every platform, and each backend words its errors differently.
_BACKEND = ijson.get_backend("python")
_PARSER_ERRORS = (ijson.JSONError, ValueError)
_ERROR_OFFSET_PATTERN = re.compile(r" at (\d+)$")
# int() takes quadratic time in the number of digits, and holds the GIL.
_MAX_DIGIT_COUNT = 4000
_LONG_NUMBER_PATTERN = re.compile(rf"(?<!\d)\d{{{_MAX_DIGIT_COUNT}}}")
_WIDE_CHARACTER_PATTERN = re.compile("[\U00010000-\U0010ffff]")
_FRAGMENT_PATTERN = re.compile(r'[^",]*[",]')


class JSONSyntaxError(Exception):
    def __init__(self, line_number: int, column_number: int | None, is_truncated: bool) -> None:
        self.position = f"line {line_number}"
        if column_number and not is_truncated:
            self.position += f", column {column_number}"
        self.is_truncated = is_truncated
        super().__init__(f"invalid JSON at {self.position}")


class JSONSizeError(Exception):
    """The document exceeds a limit on its size or depth."""


def iterate_events(stream: TextIO) -> Generator[JSONEvent, None, None]:
    """Yield the events of one document. A string is truncated to CHUNK_LENGTH."""
    events = ijson.sendable_list()
    parser = _BACKEND.basic_parse_coro(events)
    event_count = depth = token_length = line_offset = offset = 0
    line_number, is_token_wide, is_exhausted = 1, False, False
    try:
        for chunk in _iterate_chunks(stream, events):
            events.clear()
            is_chunk_wide = not chunk.isascii() and bool(_WIDE_CHARACTER_PATTERN.search(chunk))
            token_length, is_token_wide = token_length + len(chunk), is_token_wide or is_chunk_wide
            if token_length > (MAX_WIDE_TOKEN_LENGTH if is_token_wide else MAX_TOKEN_LENGTH):
                raise JSONSizeError
            parser.send(chunk.encode())
            # A chunk without an event also takes time.
            event_count += len(events) or 1
            if event_count > MAX_EVENT_COUNT:
                raise JSONSizeError
            for name, value in events:
                depth += DEPTH_CHANGES.get(name, 0)
                if depth > MAX_DEPTH:
                    raise JSONSizeError
                token_length, is_token_wide = 0, is_chunk_wide
                yield name, _normalize_number(value) if name == "number" else _truncate_string(
                    value
                )
            offset += len(chunk)
            if chunk[-1] == "\n":
                line_number, line_offset = line_number + 1, offset
        is_exhausted = True
        parser.close()
    except UnicodeError:
        raise
    except _PARSER_ERRORS as error:
        match = _ERROR_OFFSET_PATTERN.search(str(error)[-30:])
        column_number = max(int(match[1]) - line_offset + 1, 0) if match else None
        raise JSONSyntaxError(line_number, column_number, is_exhausted and depth > 0) from None
    finally:
        # A parser that is closed before the end of its document raises an error.
        with suppress(*_PARSER_ERRORS):
            parser.close()


def _iterate_chunks(stream: TextIO, latest_events: list[JSONEvent]) -> Iterator[str]:
    """Yield at most a line at a time, so that an error has a line number."""
    for line in iter(partial(stream.readline, CHUNK_LENGTH), ""):
        if len(line) >= _MAX_DIGIT_COUNT and _LONG_NUMBER_PATTERN.search(line):
            raise JSONSizeError
        offset = 0
        # ijson frees its buffer only if a chunk ends between tokens, so each part of a long line
        # is split until one does.
        while len(line) == CHUNK_LENGTH and (match := _FRAGMENT_PATTERN.match(line, offset)):
            yield match[0]
            offset = match.end()
            if latest_events and (match[0][-1] == "," or isinstance(latest_events[-1][1], str)):
                break
        if offset < len(line):
            yield line[offset:]


def _truncate_string(value: JSONData) -> JSONData:
    return value[:CHUNK_LENGTH] if isinstance(value, str) else value


def _normalize_number(value: int | Decimal) -> int | float:
    # Some tools write 10 as 10.0. Unlike a large int, a Decimal converts without an overflow.
    number = float(Decimal(value))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
