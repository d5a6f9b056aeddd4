"""Queries on characters and their beliefs, and the visibility filter that they all apply."""
import re
from enum import Enum, auto

from sqlalchemy import Text, and_, bindparam, exists, func, not_, or_, select
from sqlalchemy.orm import joinedload

from bot.models import Belief, Character, GameMaster, Mission, Participant
from bot.repositories.base import GUILD_ID, MISSION_ID, ROW_ID, USER_ID, Repository, load_joined
from bot.rules.text import normalize_text

MAX_SEARCH_RESULTS = 25
# Autocomplete sends this prefix and the character's id.
OPTION_VALUE_PREFIX = "character:"


class SearchScope(Enum):
    OWNED = auto()
    # Owned, or a participant of a running mission in which the user is a GM.
    MANAGED = auto()
    VISIBLE = auto()


_participant, _mission, _game_master = (
    model.__table__.alias().c for model in (Participant, Mission, GameMaster)
)
IS_OWNED = Character.owner_id == USER_ID
_IS_MANAGED = or_(
    IS_OWNED,
    exists().where(
        and_(
            _participant.character_id == Character.id,
            _mission.id == _participant.mission_id,
            _mission.is_running,
            _game_master.mission_id == _mission.id,
            _game_master.user_id == USER_ID,
        )
    ),
)
IS_VISIBLE = and_(Character.guild_id == GUILD_ID, or_(not_(Character.is_npc), _IS_MANAGED))
# Takes its parameters from `create_search_parameters`.
MATCHES_SEARCH = or_(
    Character.normalized_name.like(bindparam("pattern"), escape="/"), Character.id == ROW_ID
)

_NAME = bindparam("normalized_name", type_=Text())
_VISIBLE = select(Character).where(IS_VISIBLE)
_SEARCH = (
    _VISIBLE.where(MATCHES_SEARCH)
    .order_by(Character.normalized_name != _NAME, not_(IS_OWNED), Character.normalized_name)
    .limit(MAX_SEARCH_RESULTS)
)
_SEARCH_BY_SCOPE = {
    SearchScope.OWNED: _SEARCH.where(IS_OWNED),
    SearchScope.MANAGED: _SEARCH.where(_IS_MANAGED),
    SearchScope.VISIBLE: _SEARCH,
}
_OWNED_NPCS = (
    _SEARCH.where(and_(IS_OWNED, Character.is_npc))
    .where(Character.ruleset_key == bindparam("ruleset_key"))
    .limit(None)
)
_ALL_VISIBLE = _VISIBLE.order_by(not_(IS_OWNED), Character.normalized_name)
_ALL_OWNED = _ALL_VISIBLE.where(IS_OWNED)
_PLAYER_CHARACTERS = _ALL_VISIBLE.where(not_(Character.is_npc)).where(
    Character.owner_id == bindparam("owner_id")
)
_OWNED_BY_NAME = _VISIBLE.where(IS_OWNED).where(Character.normalized_name == _NAME)
_OWNED_COUNT = select(func.count(Character.id)).where(IS_VISIBLE).where(IS_OWNED)
_OWNED_RULESET_KEYS = select(Character.ruleset_key).where(IS_VISIBLE).where(IS_OWNED).distinct()
_BY_ID = _VISIBLE.where(Character.id == ROW_ID).options(joinedload(Character.beliefs))

_BELIEFS = select(Belief).join(Belief.character).where(IS_VISIBLE)
_BELIEF_BY_ID = _BELIEFS.where(Belief.id == ROW_ID)
_CROSSED_OUT = _BELIEFS.where(Belief.crossed_out_mission_id == MISSION_ID).options(
    load_joined(Belief.character)
)
_OWNED_CROSSED_OUT = _CROSSED_OUT.where(IS_OWNED).order_by(Character.is_npc, Belief.id)
_CREW_CROSSED_OUT = _CROSSED_OUT.where(not_(Character.is_npc)).order_by(Character.id, Belief.id)


def create_search_parameters(query: str) -> dict[str, object]:
    normalized_query = normalize_text(query)
    id_match = re.fullmatch(rf"{OPTION_VALUE_PREFIX}(\d{{1,15}})", normalized_query)
    escaped_query = re.sub(r"[/%_]", r"/\g<0>", normalized_query)
    return {
        "pattern": f"%{escaped_query}%",
        "normalized_name": normalized_query,
        "row_id": int(id_match[1]) if id_match else 0,
    }


class CharacterRepository(Repository):
    def get_by_id(self, character_id: int) -> Character:
        return self._fetch_by_id(Character, _BY_ID, character_id)

    def find_owned_by_name(self, name: str) -> Character | None:
        return self._fetch_first(Character, _OWNED_BY_NAME, normalized_name=normalize_text(name))

    def count_owned(self) -> int:
        return int(self._fetch_rows(_OWNED_COUNT)[0][0])

    def list_owned(self) -> list[Character]:
        return self._fetch_all(Character, _ALL_OWNED)

    def list_owned_ruleset_keys(self) -> list[str]:
        return [row.ruleset_key for row in self._fetch_rows(_OWNED_RULESET_KEYS)]

    def list_player_characters(self, owner_id: int) -> list[Character]:
        return self._fetch_all(Character, _PLAYER_CHARACTERS, owner_id=owner_id)

    def list_visible(self) -> list[Character]:
        """Return the characters sorted by name, with the user's own first."""
        return self._fetch_all(Character, _ALL_VISIBLE)

    def search_by_name(self, query: str, scope: SearchScope) -> list[Character]:
        parameters = create_search_parameters(query)
        return self._fetch_all(Character, _SEARCH_BY_SCOPE[scope], **parameters)

    def search_owned_npcs(self, query: str, ruleset_key: str) -> list[Character]:
        parameters = create_search_parameters(query)
        return self._fetch_all(Character, _OWNED_NPCS, ruleset_key=ruleset_key, **parameters)

    def get_belief_by_id(self, belief_id: int) -> Belief:
        return self._fetch_by_id(Belief, _BELIEF_BY_ID, belief_id)

    def find_owned_crossed_out_belief(self, mission_id: int) -> Belief | None:
        return self._fetch_first(Belief, _OWNED_CROSSED_OUT, mission_id=mission_id)

    def list_crew_crossed_out_beliefs(self, mission_id: int) -> list[Belief]:
        return self._fetch_all(Belief, _CREW_CROSSED_OUT, mission_id=mission_id)
