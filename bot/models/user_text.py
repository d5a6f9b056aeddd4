"""A string type that stores its attribution."""
from __future__ import annotations

from typing import Callable, Iterator

# The `channel_id` of text that no channel may display, such as an NPC's belief.
SECRET_CHANNEL_ID = 0


class UserText(str):
    """User input, which compares and hashes as a plain string.

    The attribution is stored with every copy, so erasure never has to match on content.

    Attributes:
        author_id: The user whose erasure removes the text, or None if there is none.
        channel_id: The channel or thread of the input, or None for text that is not bound
            to one, such as a character sheet's.
        parent_channel_id: The parent of `channel_id`, if that is a public thread.
    """

    __slots__ = ("author_id", "channel_id", "parent_channel_id")
    author_id: int | None
    channel_id: int | None
    parent_channel_id: int | None

    def __new__(
        cls,
        text: str = "",
        author_id: int | None = None,
        channel_id: int | None = None,
        parent_channel_id: int | None = None,
    ) -> UserText:
        instance = super().__new__(cls, text)
        instance.author_id, instance.channel_id = author_id, channel_id
        instance.parent_channel_id = parent_channel_id
        return instance

    def replace_text(self, text: str) -> UserText:
        return UserText(text, self.author_id, self.channel_id, self.parent_channel_id)

    def replace_author(self, author_id: int) -> UserText:
        return (
            UserText(self, author_id, self.channel_id, self.parent_channel_id)
            if self
            else EMPTY_TEXT
        )

    @classmethod
    def parse_json(cls, data: object) -> UserText:
        """Invert `serialize_value`. A plain string is rejected, because it has no attribution."""
        if isinstance(data, dict):
            return cls(**data)
        if isinstance(data, cls):
            return data
        raise TypeError(f"expected UserText or its JSON object, got {type(data).__name__}")

    @classmethod
    def __get_validators__(cls) -> Iterator[Callable[[object], UserText]]:
        yield cls.parse_json


EMPTY_TEXT = UserText()
