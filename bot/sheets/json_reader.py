"""Reading selected values from a stream of JSON events, within a memory limit."""
from contextlib import contextmanager
from itertools import count
from typing import Iterator

from ijson import ObjectBuilder

from bot.models.serialization import JSONData
from bot.sheets.json_events import DEPTH_CHANGES, JSONEvent, JSONSizeError

# The limit on the values in memory: the size of their text, plus _EVENT_OVERHEAD for each event.
MAX_RETAINED_SIZE = 9 * 1024 * 1024
_EVENT_OVERHEAD = 50
# One emoji makes Python store every character of its string at this width.
_MAX_CHARACTER_BYTES = 4


class JSONReader:
    """The caller must read or skip the value of each key or index that it gets."""

    def __init__(self, events: Iterator[JSONEvent]) -> None:
        self._events, self._retained_size = events, 0
        self._next_event = next(events)

    @property
    def is_at_object(self) -> bool:
        return self._next_event[0] == "start_map"

    @property
    def is_at_array(self) -> bool:
        return self._next_event[0] == "start_array"

    def iterate_keys(self) -> Iterator[str]:
        for _ in self._iterate_container("end_map"):
            yield self._retain_event(self._take_event())[1]

    def iterate_indexes(self) -> Iterator[int]:
        return self._iterate_container("end_array")

    def read_value(self) -> JSONData:
        builder = ObjectBuilder()
        for event in self._iterate_value_events():
            builder.event(*self._retain_event(event))
        # The builder is a reference cycle, which would keep the value until a garbage collection.
        value, builder.value = builder.value, None
        return value

    def skip_value(self) -> None:
        for _ in self._iterate_value_events():
            pass

    @contextmanager
    def discard_values(self) -> Iterator[None]:
        """Exclude the values read in this block from MAX_RETAINED_SIZE once it ends."""
        retained_size = self._retained_size
        yield
        self._retained_size = retained_size

    def _take_event(self) -> JSONEvent:
        # Reading ahead also detects text after the end of the document.
        event, self._next_event = self._next_event, next(self._events, ("end_document", None))
        return event

    def _iterate_container(self, end_event_name: str) -> Iterator[int]:
        self._take_event()
        for index in count():
            if self._next_event[0] == end_event_name:
                break
            yield index
        self._take_event()

    def _iterate_value_events(self) -> Iterator[JSONEvent]:
        depth = 0
        while True:
            yield (event := self._take_event())
            depth += DEPTH_CHANGES.get(event[0], 0)
            if not depth:
                return

    def _retain_event(self, event: JSONEvent) -> JSONEvent:
        self._retained_size += _EVENT_OVERHEAD
        if isinstance(text := event[1], str):
            self._retained_size += len(text) * (1 if text.isascii() else _MAX_CHARACTER_BYTES)
        if self._retained_size > MAX_RETAINED_SIZE:
            raise JSONSizeError
        return event
