"""The state of one interaction, and its access to transactions."""
import time
from dataclasses import dataclass, field
from typing import Callable

from bot.models import Mission
from bot.models.locations import ChannelLocation
from bot.rules.errors import RuleError
from bot.rules.permissions import is_gm
from bot.service.actor import Actor
from bot.service.cards import CardKey
from bot.service.game_service import GameService, Result, UseCase
from bot.service.unit_of_work import UnitOfWork
from bot.ui.acknowledgement import Acknowledgement
from bot.ui.board_updater import BoardUpdater
from bot.ui.drafts import DraftStore
from bot.ui.notifications import apply_notification_levels
from bot.ui.payloads import MessagePayload, Response
from bot.ui.rate_limiter import RateLimiter


class UnacknowledgedError(RuleError):
    def __init__(self) -> None:
        super().__init__("That took too long to reach Discord, and changed nothing. Try again.")


@dataclass
class InteractionContext:
    actor: Actor
    service: GameService
    rate_limiter: RateLimiter
    boards: BoardUpdater
    drafts: DraftStore
    acknowledgement: Acknowledgement
    is_sent_as_edit: Callable[[MessagePayload], bool]
    has_requested_write: bool = False
    # True once the interaction has committed a change.
    is_committed: bool = False
    # True if the result is posted in a channel that the user may be unable to read.
    should_hide_result: bool = False
    # The interaction's real channel, once `move_actor` has replaced the actor's.
    original_channel_id: int | None = None
    stale_cards: set[CardKey] = field(default_factory=set)
    # The value of `time.monotonic` after the latest commit.
    commit_time: float = 0.0

    async def read(self, use_case: UseCase[Result]) -> Result:
        async with self.rate_limiter.get_user_lock(self.actor.user_id, is_write=False):
            return await self.service.read(self.actor, use_case)

    async def write(self, use_case: UseCase[Response]) -> Response:
        """Commit `use_case`. It renders inside the transaction, so a view's error rolls it back."""

        def run_use_case(uow: UnitOfWork) -> tuple[Response, UnitOfWork]:
            response = use_case(uow)
            if isinstance(response, MessagePayload):
                if uow.result and uow.result.mission and not response.is_ephemeral:
                    self._redirect_response(uow, response, uow.result.mission)
                apply_notification_levels(uow, response, self.is_sent_as_edit(response))
            return response, uow

        self.has_requested_write = True
        async with self.rate_limiter.get_user_lock(self.actor.user_id, is_write=True):
            try:
                response, uow = await self._commit_if_assured(run_use_case)
            except UnacknowledgedError:
                # A transaction never awaits Discord, so it is repeated after the deferral.
                await self.acknowledgement.defer_response()
                response, uow = await self._commit_if_assured(run_use_case)
        self.is_committed = uow.result is not None
        self.commit_time = time.monotonic()
        self.stale_cards |= uow.stale_cards
        for mission_id in uow.stale_board_ids:
            self.boards.schedule_update(self.actor.guild_id, mission_id)
        return response

    def move_actor(self, location: ChannelLocation) -> None:
        """Run the remaining use cases in `location`, and send their results there."""
        self.original_channel_id = self.actor.channel_id
        self.actor = self.actor.replace_location(location)

    async def _commit_if_assured(self, use_case: UseCase[Result]) -> Result:
        """Commit only if the user will get a response. After a failure, users try again."""

        def run_use_case(uow: UnitOfWork) -> Result:
            # The earlier checks only save work. The last one precedes the commit.
            self._require_assurance()
            result = use_case(uow)
            self._require_assurance()
            return result

        self._require_assurance()
        return await self.service.write(self.actor, run_use_case)

    def _require_assurance(self) -> None:
        if not self.acknowledgement.is_assured:
            raise UnacknowledgedError

    def _redirect_response(
        self, uow: UnitOfWork, response: MessagePayload, mission: Mission
    ) -> None:
        """Send a public result to a channel of `mission`, if the user is in another channel."""
        if self.original_channel_id:
            response.is_update = False
            if self.original_channel_id != self.actor.channel_id:
                response.target_channel_id = self.actor.channel_id
        elif not (response.target_channel_id or uow.is_in_mission(mission)):
            response.target_channel_id = uow.get_mission_location(mission).channel_id
            self.should_hide_result = not _is_gm_or_owner(mission, self.actor.user_id)


def _is_gm_or_owner(mission: Mission, user_id: int) -> bool:
    return is_gm(mission, user_id) or any(
        participant.character.owner_id == user_id for participant in mission.participants
    )
