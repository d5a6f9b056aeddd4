"""Matching a Discord post to a character, and quoting it as a dilemma's situation."""
import re
from typing import NamedTuple, Sequence

import orjson

from bot.models import Character
from bot.models.drafts import DraftKind
from bot.rules import limits
from bot.rules.text import clean_text, normalize_text, truncate_text
from bot.service import drafts
from bot.service.unit_of_work import UnitOfWork


class PostAuthor(NamedTuple):
    user_id: int
    name: str
    # True for a webhook, whose `name` a proxy bot sets to that of a character.
    is_proxy: bool


class Quote(NamedTuple):
    message_id: int
    text: str


def create_quote(message_id: int, content: str) -> Quote:
    return Quote(message_id, truncate_text(clean_text(content), limits.SITUATION.max_length))


def find_author_character(author: PostAuthor, characters: Sequence[Character]) -> Character | None:
    """Return the only one of `characters` that matches `author`."""
    if not author.is_proxy:
        matches = [
            character
            for character in characters
            if character.owner_id == author.user_id and not character.is_npc
        ]
    else:
        name = normalize_text(author.name)
        matches = [character for character in characters if character.normalized_name == name]
        # A proxy's name often adds a rank or a tag, or omits a surname.
        matches = matches or [
            character
            for character in characters
            if _contains_words(name, character.normalized_name)
            or _contains_words(character.normalized_name, name)
        ]
    return matches[0] if len(matches) == 1 else None


def store_quote(uow: UnitOfWork, quote: Quote) -> str:
    """Store `quote` as a draft, and return its id."""
    return drafts.add_draft(uow, DraftKind.POST, orjson.dumps(tuple(quote)))


def get_stored_quote(uow: UnitOfWork, draft_id: str) -> Quote:
    return Quote(*orjson.loads(drafts.get_draft(uow, DraftKind.POST, draft_id).content))


def _contains_words(text: str, words: str) -> bool:
    return bool(words) and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None
