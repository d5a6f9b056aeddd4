"""Queries on task calls."""
from sqlalchemy import select

from bot.models import Participant, TaskCall
from bot.repositories.base import ROW_ID, Repository, load_joined
from bot.repositories.missions import IS_MISSION_IN_GUILD
from bot.repositories.participants import distribute_beliefs, join_beliefs
from bot.repositories.scenes import join_channel_scene

_BY_ID = join_channel_scene(
    join_beliefs(
        select(TaskCall)
        .where(TaskCall.id == ROW_ID)
        .join(TaskCall.mission)
        .where(IS_MISSION_IN_GUILD)
        .outerjoin(TaskCall.participant)
        .outerjoin(Participant.character)
        .outerjoin(TaskCall.track)
        .options(load_joined(TaskCall.mission), load_joined(TaskCall.track))
        .options(load_joined(TaskCall.participant, Participant.character)),
        TaskCall.participant,
    ),
    TaskCall.mission,
)


class TaskCallRepository(Repository):
    def get_by_id(self, task_call_id: int) -> TaskCall:
        call = self._fetch_by_id(TaskCall, _BY_ID, task_call_id)
        if call.participant:
            distribute_beliefs(call.participant)
        return call
