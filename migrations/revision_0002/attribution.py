"""Attributing the text of revision 0001, whose journal lists the user input of each entry."""
from typing import Any, NamedTuple

# mypy 0.961 cannot express this recursive type.
JSONData = Any

ERASED_TEXT = "[erased]"
SECRET_CHANNEL_ID = 0


class Origin(NamedTuple):
    """The mission and character that a row or journal entry belongs to."""

    guild_id: int = 0
    mission_id: int | None = None
    channel_id: int | None = None
    character_id: int | None = None
    owner_id: int | None = None
    is_npc: bool = False
    # The row's own scene, or else the current one. For undo data, the scene before the action.
    scene_number: int = 0


def create_user_text(text: str, author_id: int | None, channel_id: int | None = None) -> JSONData:
    if text in ("", ERASED_TEXT):
        return {"text": text, "author_id": None, "channel_id": None}
    # Revision 0001 replaces an erased user's id with 0.
    return {"text": text, "author_id": author_id or None, "channel_id": channel_id}


def create_belief_text(text: str, origin: Origin) -> JSONData:
    return create_user_text(text, origin.owner_id, SECRET_CHANNEL_ID if origin.is_npc else None)


class AuthorIndex:
    """The first author of each text, by category, mission and character.

    A lookup depends only on its arguments, so a row and the undo data that is compared with it
    get the same attribution.
    """

    def __init__(self) -> None:
        self._texts: dict[tuple[str, int, int | None, str], tuple[int | None, int | None]] = {}

    def add_text(
        self, category: str, origin: Origin, text: str, author_id: int | None, is_sheet_text: bool
    ) -> None:
        attribution = (author_id, None if is_sheet_text else origin.channel_id)
        for character_id in (origin.character_id, None):
            self._texts.setdefault((category, _get_scope(origin), character_id, text), attribution)

    def find_text(self, category: str, origin: Origin, text: str) -> JSONData | None:
        for character_id in (origin.character_id, None):
            if attribution := self._texts.get((category, _get_scope(origin), character_id, text)):
                return create_user_text(text, *attribution)
        return None

    def attribute_text(self, category: str, origin: Origin, text: str) -> JSONData:
        """Look up `text`. If it is not indexed for `origin`, attribute it to `origin.owner_id`."""
        return self.find_text(category, origin, text) or create_user_text(text, origin.owner_id)

    def attribute_belief(self, origin: Origin, text: str) -> JSONData:
        """Attribute a Directive, a character's belief, or the belief text input for an NPC."""
        if directive := self.find_text("directive", origin, text):
            return directive
        if origin.character_id:
            return create_belief_text(text, origin)
        return self.attribute_text("npc_belief", origin, text)


def _get_scope(origin: Origin) -> int:
    return origin.mission_id or -origin.guild_id
