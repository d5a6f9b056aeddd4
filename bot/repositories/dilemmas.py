"""Queries on dilemmas."""

from bot.models import Dilemma
from bot.repositories.base import Repository, load_joined
from bot.repositories.missions import IS_MISSION_IN_GUILD
from bot.repositories.participants import select_with_participant

_BY_ID = (
    select_with_participant(Dilemma)
    .where(IS_MISSION_IN_GUILD)
    .outerjoin(Dilemma.belief)
    .options(load_joined(Dilemma.belief))
)


class DilemmaRepository(Repository):
    def get_by_id(self, dilemma_id: int) -> Dilemma:
        return self._fetch_by_id(Dilemma, _BY_ID, dilemma_id)
