"""Queries on rolls and spends."""
from collections import Counter, defaultdict

from sqlalchemy import bindparam, func, not_, select
from sqlalchemy.orm import aliased

from bot.models import Character, Participant, Roll, Scene, Spend, UserText
from bot.models.rolls import LATEST_ROLLS
from bot.repositories.base import GUILD_ID, MISSION_ID, ROW_ID, USER_ID, Repository, load_joined
from bot.repositories.missions import IS_MISSION_IN_GUILD
from bot.repositories.participants import distribute_beliefs, join_beliefs, select_with_participant

_ROLL_BY_ID = (
    select_with_participant(Roll)
    .where(Roll.guild_id == GUILD_ID)
    .outerjoin(Roll.spends)
    .options(load_joined(Roll.spends))
)
_latest_rolls = LATEST_ROLLS.attribute.of_type(aliased(Roll))
_ROLL_FOR_REROLL = (
    join_beliefs(_ROLL_BY_ID, Roll.participant)
    .outerjoin(_latest_rolls)
    .options(load_joined(Roll.participant, _latest_rolls))
)
_PUBLIC_IN_SCENE = (
    select(Roll)
    .where(Roll.scene_id == ROW_ID)
    .where(not_(Roll.is_secret))
    .order_by(Roll.id.desc())
    .limit(bindparam("max_count"))
)
_roll = Roll.__table__.alias().c
_LATEST_CREW_ID = (
    select(func.max(_roll.id))
    .where(_roll.scene_id == ROW_ID)
    .where(not_(_roll.is_secret | _roll.is_npc))
)
_LATEST_OWN_ID = _LATEST_CREW_ID.where(_roll.user_id == USER_ID)
_LATEST_OF_CREW_AND_USER = (
    select(Roll)
    .where(Roll.id.in_([_LATEST_OWN_ID.scalar_subquery(), _LATEST_CREW_ID.scalar_subquery()]))
    .order_by(Roll.id)
)
_SPEND_BY_ID = (
    select_with_participant(Spend)
    .where(IS_MISSION_IN_GUILD)
    .outerjoin(Spend.roll)
    .options(load_joined(Spend.roll))
)
_CREW_SPENDS = (
    select(Spend.participant_id, Spend.belief_text)
    .join(Spend.participant)
    .join(Participant.character)
    .where(Spend.mission_id == MISSION_ID)
    .where(Character.guild_id == GUILD_ID)
    .where(not_(Character.is_npc | Spend.is_vetoed))
    .order_by(Spend.id)
)


class RollRepository(Repository):
    def get_by_id(self, roll_id: int) -> Roll:
        return self._fetch_by_id(Roll, _ROLL_BY_ID, roll_id)

    def get_for_reroll(self, roll_id: int) -> Roll:
        """Also load the participant's beliefs and latest rolls."""
        roll = self._fetch_by_id(Roll, _ROLL_FOR_REROLL, roll_id)
        if roll.participant:
            distribute_beliefs(roll.participant)
        return roll

    def list_recent_public(self, scene: Scene, max_count: int) -> list[Roll]:
        """Return the scene's rolls that are not secret, newest first."""
        return self._fetch_all(Roll, _PUBLIC_IN_SCENE, row_id=scene.id, max_count=max_count)

    def list_latest_of_crew_and_user(self, scene: Scene) -> list[Roll]:
        """Return the user's latest public roll for the crew, and then the whole crew's."""
        return self._fetch_all(Roll, _LATEST_OF_CREW_AND_USER, row_id=scene.id)


class SpendRepository(Repository):
    def get_by_id(self, spend_id: int) -> Spend:
        return self._fetch_by_id(Spend, _SPEND_BY_ID, spend_id)

    def count_by_belief(self, mission_id: int) -> dict[int, Counter[UserText]]:
        """Return, for each crew participant's id, the number of spends on each belief."""
        counts = defaultdict[int, Counter[UserText]](Counter)
        for participant_id, belief_text in self._fetch_rows(_CREW_SPENDS, mission_id=mission_id):
            if belief_text:
                counts[participant_id][belief_text] += 1
        return dict(counts)
