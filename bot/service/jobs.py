"""Work that grows with the amount of data, in steps that are short enough to delay nobody."""
import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import AsyncIterator, Callable, Mapping, ParamSpec, TypeVar

from bot.service.actor import Actor
from bot.service.game_service import GameService, Result, UseCase
from bot.service.unit_of_work import UnitOfWork

Item = TypeVar("Item")
Parameters = ParamSpec("Parameters")

# Takes `after_id` and `max_count`, and returns the next items by ascending row id.
PageLoader = Callable[[UnitOfWork, int, int], Mapping[int, Item]]

# A page is converted on the event loop, and one transaction can wait for several pages.
PAGE_SIZE = 100
# A user occupies at most one worker. More would only compete for the GIL and retain memory.
_WORKER_COUNT = 2
# Each system call of a transaction waits this long for a busy worker's GIL. The default is 5 ms.
_SWITCH_INTERVAL_SECONDS = 0.0002

_executor = ThreadPoolExecutor(
    _WORKER_COUNT, "job", initializer=partial(sys.setswitchinterval, _SWITCH_INTERVAL_SECONDS)
)


async def run_in_worker(
    function: Callable[Parameters, Result], /, *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    """Call `function` in a thread. It must make no long C call that holds the GIL."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_executor, partial(function, *args, **kwargs))


class Job:
    """A series of one actor's transactions. Other transactions run between them."""

    def __init__(self, service: GameService, actor: Actor) -> None:
        self._service, self.actor = service, actor

    async def read(self, use_case: UseCase[Result]) -> Result:
        return await self._service.read(self.actor, use_case)

    async def write(self, use_case: UseCase[Result]) -> Result:
        return await self._service.write(self.actor, use_case)

    async def iterate_pages(
        self, load_page: PageLoader[Item], page_size: int | None = None
    ) -> AsyncIterator[list[Item]]:
        """Yield each non-empty page, from its own read transaction."""
        after_id, max_count = 0, page_size or PAGE_SIZE
        while page := await self.read(lambda uow: load_page(uow, after_id, max_count)):
            yield list(page.values())
            if len(page) < max_count:
                return
            after_id = max(page)
