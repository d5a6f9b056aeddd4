"""Running a job on behalf of an interaction."""
import asyncio
from contextlib import asynccontextmanager
from typing import AsyncIterator
from weakref import WeakValueDictionary

from bot.rules.errors import RuleError
from bot.service.game_service import Result, UseCase
from bot.service.jobs import Job
from bot.ui.context import InteractionContext, UnacknowledgedError
from bot.ui.error_logging import log_failure

_locks_by_user_id: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class UnfinishedJobError(RuleError):
    def __init__(self) -> None:
        super().__init__("That was interrupted, and is only partly done. Do it again to finish.")


class _InteractionJob(Job):
    def __init__(self, context: InteractionContext) -> None:
        super().__init__(context.service, context.actor)
        self._context = context
        self.has_committed = False

    async def write(self, use_case: UseCase[Result]) -> Result:
        # A series of writes can outlast Discord's deadline, and cannot be rolled back.
        await self._context.acknowledgement.defer_response()
        if not self._context.acknowledgement.is_deferred:
            raise UnacknowledgedError
        result = await super().write(use_case)
        self.has_committed = True
        return result


@asynccontextmanager
async def run_job(context: InteractionContext) -> AsyncIterator[Job]:
    """Yield a job once the user's earlier ones have ended, which bounds their use of memory."""
    job = _InteractionJob(context)
    async with _locks_by_user_id.setdefault(context.actor.user_id, asyncio.Lock()):
        try:
            yield job
        except Exception as error:
            if not (job.has_committed or context.is_committed):
                raise
            log_failure("A job", context.actor.guild_id, error)
            # Otherwise the dispatcher would report that everything was saved.
            context.is_committed = False
            raise UnfinishedJobError from error
