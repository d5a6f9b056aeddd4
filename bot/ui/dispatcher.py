"""The interaction pipeline: deduplication, rate limiting, handler, error handling and response."""
import asyncio
import logging
from dataclasses import replace
from functools import partial
from typing import Awaitable, Callable, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.models.serialization import JSONData
from bot.rules.errors import RuleError
from bot.service.game_service import DuplicateInteractionError, GameService, UseCase
from bot.ui import channels
from bot.ui.acknowledgement import Acknowledgement
from bot.ui.actors import ActorFactory
from bot.ui.board_updater import BoardUpdater
from bot.ui.builders import parse_modal_values, remove_modal_nonce
from bot.ui.card_updater import CardUpdater
from bot.ui.context import InteractionContext
from bot.ui.deduplicator import InteractionDeduplicator
from bot.ui.drafts import DraftStore
from bot.ui.error_logging import log_failure
from bot.ui.interaction_clock import InteractionClock
from bot.ui.message_editor import MessageEditor
from bot.ui.payloads import MessagePayload, ModalSpec, ModalValues, Response
from bot.ui.rate_limiter import RateLimiter
from bot.ui.responder import InteractionResponder, is_sent_as_edit
from bot.ui.router import ComponentRouter, require_custom_id
from bot.ui.tasks import finish_tasks
from bot.ui.views.errors import RejectedModal, render_error, render_error_after_commit

logger = logging.getLogger(__name__)

# Discord's deadline is 3 seconds. The remainder covers network latency and a burst of deferrals.
DEFER_TIMEOUT_SECONDS = 1.5
# A handler that only reads gets this fraction longer, since a deferral would prevent its modal.
READ_TIMEOUT_EXTENSION = 0.5
# Without a limit, a burst opens a connection per deferral, and all of them miss the deadline.
MAX_CONCURRENT_DEFERRALS = 200
# With the board updater's timeout, this is below the 10 seconds after which Docker kills a process.
CLOSE_TIMEOUT_SECONDS = 6.0

InteractionHandler = Callable[[InteractionContext], Awaitable[Response]]
# A modal's custom id, and its values.
ModalSubmission = tuple[str, ModalValues]


class InteractionDispatcher:
    def __init__(
        self, client: commands.AutoShardedBot, service: GameService, actions_per_minute: int
    ) -> None:
        self.service = service
        self.actors = ActorFactory(client)
        self.editor = MessageEditor(client)
        self.boards = BoardUpdater(self.editor, service, self.actors)
        self.cards = CardUpdater(self.editor, service, self.actors)
        self.drafts = DraftStore(service)
        self.rate_limiter = RateLimiter(actions_per_minute)
        self.router = ComponentRouter()
        self._clock = InteractionClock()
        self._deferral_semaphore = asyncio.Semaphore(MAX_CONCURRENT_DEFERRALS)
        self._deduplicator = InteractionDeduplicator()
        self._active_tasks: set[asyncio.Task[object]] = set()
        self._is_closing = False
        client.tree.error(self._report_command_error)

    def create_context(self, interaction: discord.Interaction) -> InteractionContext:
        return InteractionContext(
            self.actors.create_actor(interaction),
            self.service,
            self.rate_limiter,
            self.boards,
            self.drafts,
            self._create_acknowledgement(interaction),
            partial(is_sent_as_edit, interaction),
        )

    async def run_read(self, interaction: discord.Interaction, use_case: UseCase[Response]) -> None:
        """Run `use_case` in a read transaction, and send its response."""
        await self.run_handler(interaction, lambda context: context.read(use_case))

    async def run_write(
        self, interaction: discord.Interaction, use_case: UseCase[Response]
    ) -> None:
        """Run `use_case` in a write transaction, and send its response after the commit."""
        await self.run_handler(interaction, lambda context: context.write(use_case))

    async def dispatch_component(self, interaction: discord.Interaction) -> None:
        """Route a button click or a modal submission, and ignore other interaction types."""
        data: JSONData = interaction.data
        if interaction.type is discord.InteractionType.component:
            await self.run_handler(
                interaction,
                lambda context: self.router.route_button(
                    context, require_custom_id(data["custom_id"])
                ),
            )
        elif interaction.type is discord.InteractionType.modal_submit:
            try:
                custom_id = remove_modal_nonce(data["custom_id"])
                values = parse_modal_values(data["components"])
            except Exception as error:
                await self._report_error(interaction, error)
                return
            await self.run_handler(
                interaction,
                lambda context: self.router.route_modal(
                    context, require_custom_id(custom_id), values
                ),
                (custom_id, values),
            )

    async def run_handler(
        self,
        interaction: discord.Interaction,
        handler: InteractionHandler,
        submission: ModalSubmission | None = None,
    ) -> None:
        """Send the response that `handler` returns, or an error message if it raises."""
        if not self._deduplicator.register_interaction(interaction.id):
            return
        task = cast("asyncio.Task[object]", asyncio.current_task())
        self._active_tasks.add(task)
        try:
            await self._process_interaction(interaction, handler, submission)
        except DuplicateInteractionError:
            logger.info("Ignored a duplicate of interaction %s.", interaction.id)
        except Exception as error:
            log_failure("Responding to an interaction", interaction.guild_id, error)
        finally:
            self._active_tasks.discard(task)

    async def close(self) -> None:
        """Reject new interactions, and await in-flight tasks up to a timeout."""
        self._is_closing = True
        await finish_tasks(self._active_tasks, CLOSE_TIMEOUT_SECONDS)
        await asyncio.gather(self.boards.close(), self.cards.close())

    def _create_acknowledgement(self, interaction: discord.Interaction) -> Acknowledgement:
        age_seconds = self._clock.measure_age_seconds(interaction.created_at)
        return Acknowledgement(
            interaction, DEFER_TIMEOUT_SECONDS - age_seconds, self._deferral_semaphore
        )

    async def _report_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handle an error outside a handler, such as an option that cannot be converted."""
        if interaction.type is discord.InteractionType.autocomplete:
            log_failure("Autocomplete", interaction.guild_id, error)
        else:
            await self._report_error(interaction, error)

    async def _report_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """Respond to an interaction whose handler could not be started."""
        log_failure("An interaction", interaction.guild_id, error)
        acknowledgement = self._create_acknowledgement(interaction)
        responder = InteractionResponder(interaction, acknowledgement, self.editor)
        await responder.send_response(render_error(error), is_committed=False)

    async def _process_interaction(
        self,
        interaction: discord.Interaction,
        handler: InteractionHandler,
        submission: ModalSubmission | None,
    ) -> None:
        try:
            context = self.create_context(interaction)
        except Exception as error:
            await self._report_error(interaction, error)
            return
        response = await _defer_if_slow(
            context,
            asyncio.create_task(self._create_response(interaction, context, handler, submission)),
        )
        responder = InteractionResponder(interaction, context.acknowledgement, self.editor)
        try:
            message_id = await responder.send_response(
                self._append_board_notice(interaction, context, response),
                is_committed=context.is_committed,
                should_hide_result=context.should_hide_result,
            )
        except Exception as error:
            payload = await _handle_error(context, error, submission)
            await responder.send_response(payload, is_committed=context.is_committed)
            return
        finally:
            self.cards.handle_response(
                context.actor, responder.sent_payloads, context.stale_cards, context.commit_time
            )
        if isinstance(response, MessagePayload) and response.board_mission_id and message_id:
            mission_id = response.board_mission_id
            await self.boards.move_board(context.actor, mission_id, message_id, response)
        self.boards.retry_stale_board(context.actor)

    def _append_board_notice(
        self, interaction: discord.Interaction, context: InteractionContext, response: Response
    ) -> Response:
        # An update is skipped, because a later edit of that message would remove the notice.
        if isinstance(response, ModalSpec) or response.is_update or response.target_channel_id:
            return response
        channel_type = interaction.channel.type if interaction.channel else None
        notice = self.boards.stale_boards.take_notice(context.actor, channel_type)
        return replace(response, content=f"{response.content}\n{notice}") if notice else response

    async def _create_response(
        self,
        interaction: discord.Interaction,
        context: InteractionContext,
        handler: InteractionHandler,
        submission: ModalSubmission | None,
    ) -> Response:
        try:
            if self._is_closing:
                raise RuleError("The bot is restarting, and changed nothing. Try again shortly.")
            if not context.actor.guild_id:
                raise RuleError("Games are played in a server. Use this in one of its channels.")
            if channels.is_locked_and_archived(interaction.channel):
                raise RuleError(
                    "This thread is closed and locked, so nothing changed. "
                    "Ask a moderator to open it, or use /mission status elsewhere in the game."
                )
            self.rate_limiter.check_rate_limit(context.actor.user_id)
            return await handler(context)
        except DuplicateInteractionError:
            raise
        except Exception as error:
            return await _handle_error(context, error, submission)


async def _defer_if_slow(context: InteractionContext, task: asyncio.Task[Response]) -> Response:
    """Return the result of `task`. Deferring adds requests, so it is not the default."""
    try:
        await asyncio.wait([task], timeout=context.acknowledgement.seconds_until_deferral)
        if not (task.done() or context.has_requested_write):
            await asyncio.wait([task], timeout=DEFER_TIMEOUT_SECONDS * READ_TIMEOUT_EXTENSION)
        if not task.done():
            await context.acknowledgement.defer_response()
        return await task
    finally:
        # `asyncio.wait` does not propagate a cancellation at shutdown.
        task.cancel()


async def _handle_error(
    context: InteractionContext, error: Exception, submission: ModalSubmission | None
) -> MessagePayload:
    log_failure("An interaction", context.actor.guild_id, error)
    if context.is_committed:
        return render_error_after_commit()
    if submission is None:
        return render_error(error)
    rejected_modal = RejectedModal(*submission, type(error))
    return render_error(
        error, await context.drafts.add_rejected_modal(context.actor, rejected_modal)
    )
