"""Queries on participants, and eager-loading helpers for the models that refer to one."""
from sqlalchemy import inspect, not_, select
from sqlalchemy.orm import Mapped
from sqlalchemy.orm.attributes import set_committed_value
from sqlalchemy.sql import Select

from bot.models import (
    Belief,
    Character,
    Dilemma,
    Mission,
    Participant,
    ParticipantStatus,
    Roll,
    Spend,
)
from bot.repositories.base import CHARACTER_ID, MISSION_ID, ROW_ID, Repository, load_joined
from bot.repositories.characters import (
    IS_OWNED,
    IS_VISIBLE,
    MATCHES_SEARCH,
    create_search_parameters,
)
from bot.repositories.missions import IS_MISSION_IN_GUILD, RUNNING_MISSION_ID
from bot.repositories.scenes import join_channel_scene


def select_with_participant(model: type[Dilemma | Roll | Spend]) -> Select:
    """Select a row by id with its mission, scene and character. The caller adds a guild filter."""
    return (
        select(model)
        .where(model.id == ROW_ID)
        .outerjoin(model.mission)
        .outerjoin(model.participant)
        .outerjoin(Participant.character)
        .outerjoin(model.scene)
        .options(load_joined(model.scene))
        .options(load_joined(model.mission), load_joined(model.participant, Participant.character))
    )


def join_beliefs(statement: Select, *path_to_participant: Mapped[Participant | None]) -> Select:
    """Load `Participant.joined_beliefs`. Pass each result to `distribute_beliefs`."""
    option = load_joined(*path_to_participant, Participant.joined_beliefs)
    return statement.outerjoin(Participant.joined_beliefs).order_by(Belief.id).options(option)


def distribute_beliefs(participant: Participant) -> None:
    """Populate `Character.beliefs` and `Mission.directives`, which saves a query for each."""
    beliefs = participant.joined_beliefs
    if "beliefs" in inspect(participant.character).unloaded:
        character_beliefs = [belief for belief in beliefs if belief.character_id]
        set_committed_value(participant.character, "beliefs", character_beliefs)
    if "directives" in inspect(participant.mission).unloaded:
        directives = [belief for belief in beliefs if belief.mission_id]
        set_committed_value(participant.mission, "directives", directives)


_VISIBLE = (
    select(Participant)
    .join(Participant.character)
    .join(Participant.mission)
    .where(IS_VISIBLE)
    .where(Participant.status != ParticipantStatus.LEFT)
    .options(load_joined(Participant.character), load_joined(Participant.mission))
)
_VISIBLE_WITH_SCENE = join_channel_scene(_VISIBLE, Participant.mission)
_IN_RUNNING_MISSION = _VISIBLE_WITH_SCENE.where(Participant.mission_id == RUNNING_MISSION_ID)
_SEARCH = _IN_RUNNING_MISSION.where(MATCHES_SEARCH).order_by(Participant.id)
_SEARCH_WITH_BELIEFS = join_beliefs(_SEARCH)
_OWNED_CREW = join_beliefs(_IN_RUNNING_MISSION.where(IS_OWNED).where(not_(Character.is_npc)))
_BY_IDS = join_beliefs(
    _VISIBLE_WITH_SCENE.where(Mission.id == MISSION_ID).where(Character.id == CHARACTER_ID)
)
_CREW_WITH_BELIEFS = (
    _VISIBLE.where(Participant.mission_id == MISSION_ID)
    .where(Participant.status == ParticipantStatus.CREW)
    .outerjoin(Character.beliefs)
    .options(load_joined(Participant.character, Character.beliefs))
    .order_by(Participant.id, Belief.id)
)
_DEPARTED = (
    select(Participant)
    .join(Participant.mission)
    .where(Participant.character_id == CHARACTER_ID)
    .where(Participant.status == ParticipantStatus.LEFT)
    .where(IS_MISSION_IN_GUILD)
    .where(Mission.is_running)
    .options(load_joined(Participant.mission))
)
_MISSIONS_WITH_REMOVAL = (
    select(Mission)
    .join(Mission.participants)
    .join(Participant.character)
    .where(IS_MISSION_IN_GUILD)
    .where(Mission.is_running)
    .where(IS_OWNED)
    .where(Participant.is_removed_by_gm)
)


class ParticipantRepository(Repository):
    """Methods that take no mission id query the current channel's running mission."""

    def list_owned_crew(self) -> list[Participant]:
        return self._fetch_with_beliefs(_OWNED_CREW)

    def search_by_name(self, query: str) -> list[Participant]:
        return self._fetch_all(Participant, _SEARCH, **create_search_parameters(query))

    def search_with_beliefs(self, query: str) -> list[Participant]:
        return self._fetch_with_beliefs(_SEARCH_WITH_BELIEFS, **create_search_parameters(query))

    def find_by_ids(self, mission_id: int, character_id: int) -> Participant | None:
        participants = self._fetch_with_beliefs(
            _BY_IDS, mission_id=mission_id, character_id=character_id
        )
        return next(iter(participants), None)

    def list_crew_with_beliefs(self, mission: Mission) -> list[Participant]:
        return self._fetch_all(Participant, _CREW_WITH_BELIEFS, mission_id=mission.id)

    def list_departed(self, character: Character) -> list[Participant]:
        """Return the character's participants in every running mission that it has left."""
        return self._fetch_all(Participant, _DEPARTED, character_id=character.id)

    def list_missions_with_removal(self) -> list[Mission]:
        """Return the running missions from which a GM has removed a character of the user."""
        return self._fetch_all(Mission, _MISSIONS_WITH_REMOVAL)

    def _fetch_with_beliefs(self, statement: Select, **parameters: object) -> list[Participant]:
        participants = self._fetch_all(Participant, statement, **parameters)
        for participant in participants:
            distribute_beliefs(participant)
        return participants
