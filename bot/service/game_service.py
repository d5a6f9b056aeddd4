"""The entry point that runs a use case in a read or write transaction."""
import time
from random import Random, SystemRandom
from typing import Callable, TypeVar

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from bot.models import JournalEntry
from bot.service.actor import Actor
from bot.service.unit_of_work import UnitOfWork
from bot.storage.database import Database

Result = TypeVar("Result")

# Synchronous, so that it cannot await Discord while a transaction is open.
UseCase = Callable[[UnitOfWork], Result]


class DuplicateInteractionError(Exception):
    """The journal already has an entry with the actor's interaction id."""


class GameService:
    def __init__(
        self,
        database: Database,
        random: Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.database = database
        self.random = random or SystemRandom()
        self.clock = clock

    async def read(self, actor: Actor, use_case: UseCase[Result]) -> Result:
        return await self.database.read(self._bind_use_case(actor, use_case))

    async def write(self, actor: Actor, use_case: UseCase[Result]) -> Result:
        """Return once the changes are durable. Any exception rolls all of them back."""
        try:
            return await self.database.write(actor.guild_id, self._bind_use_case(actor, use_case))
        except IntegrityError as error:
            if JournalEntry.interaction_id.key in str(error.orig):
                raise DuplicateInteractionError from error
            raise

    def _bind_use_case(
        self, actor: Actor, use_case: UseCase[Result]
    ) -> Callable[[Session], Result]:
        return lambda session: use_case(UnitOfWork(session, actor, self.random, int(self.clock())))
