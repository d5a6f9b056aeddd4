"""A character's history, as an export file represents it."""
from __future__ import annotations

import gzip
from collections.abc import Collection
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from typing import Callable, Iterable, Iterator, Literal

import orjson
from pydantic import Field, StrictStr

from bot.models import BeliefEventType
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.text import validate_text
from bot.sheets.base import FileModel

BATCH_SIZE = 250

PrivateKey = Literal["mission_title", "wording", "situation", "new_wording"]


class SheetHistoryEntry(FileModel):
    mission_title: StrictStr = ""
    event_type: BeliefEventType = Field(alias="event")
    belief_name: StrictStr = Field(alias="belief")
    text: StrictStr = Field(alias="wording")
    situation: StrictStr = ""
    new_text: StrictStr = Field("", alias="new_wording")
    # The aliases of the fields whose text was written in a private channel or thread.
    private_keys: tuple[PrivateKey, ...] = Field((), alias="private")

    @property
    def texts(self) -> tuple[str, ...]:
        return self.mission_title, self.belief_name, self.text, self.situation, self.new_text

    @property
    def size_bytes(self) -> int:
        return len("".join(self.texts).encode())


@dataclass(frozen=True, eq=False)
class History:
    """Entries, oldest first. They stay compressed, because as objects they can exceed 100 MB."""

    # Concatenated gzip members, with a JSON array of at most BATCH_SIZE entries on each line.
    content: bytes = field(default=b"", repr=False)
    entry_count: int = 0

    @classmethod
    def compress_entries(cls, entries: Iterable[SheetHistoryEntry]) -> History:
        rows = (vars(entry) for entry in entries)
        batches = iter(lambda: list(islice(rows, BATCH_SIZE)), [])
        return cls.concatenate_parts(
            [
                cls(gzip.compress(orjson.dumps(batch) + b"\n", compresslevel=6), len(batch))
                for batch in batches
            ]
        )

    @classmethod
    def concatenate_parts(cls, parts: Collection[History]) -> History:
        return cls(b"".join(part.content for part in parts), sum(map(len, parts)))

    def iterate_batches(self) -> Iterator[list[SheetHistoryEntry]]:
        for line in gzip.GzipFile(fileobj=BytesIO(self.content)):
            yield [_construct_entry(**row) for row in orjson.loads(line)]

    def __iter__(self) -> Iterator[SheetHistoryEntry]:
        for batch in self.iterate_batches():
            yield from batch

    def __len__(self) -> int:
        return self.entry_count

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (History, tuple)) and tuple(self) == tuple(other)

    @classmethod
    def __get_validators__(cls) -> Iterator[Callable[[object], History]]:
        yield cls._parse_field

    @classmethod
    def _parse_field(cls, value: object) -> History:
        if isinstance(value, History):
            return value
        if isinstance(value, (list, tuple)):
            return cls.compress_entries(map(SheetHistoryEntry.validate, value))
        raise TypeError("value is not a valid list")


def is_history_long(entry_count: int) -> bool:
    """Return whether writing or deleting the history takes more than one transaction."""
    return entry_count > BATCH_SIZE


def check_history_size(entry_count: int, size_bytes: int) -> None:
    if entry_count > limits.MAX_HISTORY_ENTRIES or size_bytes > limits.MAX_HISTORY_BYTES:
        raise RuleError(
            f"The history would be too long: the limit is {limits.MAX_HISTORY_ENTRIES:,} steps, "
            f"with {limits.MAX_HISTORY_BYTES // 2**20} MB of text. Leave some out."
        )


def validate_history_entry(entry: SheetHistoryEntry) -> SheetHistoryEntry:
    """Return a copy with cleaned text, or raise RuleError."""
    return SheetHistoryEntry.construct(
        mission_title=validate_text(entry.mission_title, limits.TITLE, is_required=False),
        event_type=entry.event_type,
        belief_name=validate_text(entry.belief_name, limits.NAME),
        text=validate_text(entry.text, limits.BELIEF_TEXT),
        situation=validate_text(entry.situation, limits.SITUATION, is_required=False),
        new_text=validate_text(entry.new_text, limits.BELIEF_TEXT, is_required=False),
        private_keys=tuple(dict.fromkeys(entry.private_keys)),
    )


def _construct_entry(
    event_type: str, private_keys: list[PrivateKey], **texts: str
) -> SheetHistoryEntry:
    return SheetHistoryEntry.construct(
        None, event_type=BeliefEventType(event_type), private_keys=tuple(private_keys), **texts
    )
