"""/task, and the buttons and modals of a called roll."""
from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import BaseCog
from bot.cogs.options import ComplicationRangeOption, DifficultyOption
from bot.models import RequestStatus, Roll, TaskCall, TestScope
from bot.rules import requests
from bot.rules.task_calls import list_eligible_participants, list_first_operands, require_crew
from bot.service import autocomplete, dilemmas, task_calls
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.autocomplete import create_autocomplete
from bot.ui.context import InteractionContext
from bot.ui.modals import dilemmas as dilemma_modals
from bot.ui.modals import roll_options
from bot.ui.payloads import ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.views.missions import render_character_picker
from bot.ui.views.reposts import render_copy
from bot.ui.views.requests import render_request
from bot.ui.views.rolls import render_roll
from bot.ui.views.task_calls import render_task_call


class TaskCallCog(BaseCog):
    @app_commands.command(name="task")
    @app_commands.autocomplete(
        stats=create_autocomplete(autocomplete.list_callable_stats),
        character=create_autocomplete(autocomplete.list_crew),
        track=create_autocomplete(autocomplete.list_incomplete_tracks),
    )
    async def call_for_roll(
        self,
        interaction: Interaction,
        stats: str,
        difficulty: DifficultyOption | None = None,
        character: str | None = None,
        description: str | None = None,
        complication_range: ComplicationRangeOption = 1,
        track: str | None = None,
    ) -> None:
        """GM: call for a roll.

        Args:
            stats: A pair such as Daring + Security. In Dune, a skill alone leaves the Drive open
            difficulty: Successes needed. If left out, they are only counted
            character: Who rolls. Any of the crew, if left out
            description: What they are trying to do
            complication_range: The lowest face that complicates (16 to 20), or how many do (1 to 5)
            track: The track on which a pass marks progress
        """

        def create_response(uow: UnitOfWork) -> Response:
            call = task_calls.call_for_roll(
                uow, stats, difficulty, character, description, complication_range, track
            )
            return render_task_call(uow, call)

        await self.dispatcher.run_write(interaction, create_response)

    @handle_button(custom_ids.ShowTask, custom_ids.RepostTask)
    @use_read_transaction
    def show_call(self, uow: UnitOfWork, custom_id: custom_ids.ShowTask) -> Response:
        call = uow.task_calls.get_by_id(custom_id.task_call_id)
        if isinstance(custom_id, custom_ids.RepostTask):
            requests.require_status(call, RequestStatus.AWAITING_ANSWER)
        # Any user can click this button, so it must not trigger mention notifications.
        return replace(render_copy(uow, call), mentioned_user_ids=())

    @handle_button(custom_ids.RollTask)
    async def roll_call(
        self, context: InteractionContext, custom_id: custom_ids.RollTask
    ) -> Response:
        def prompt_for_choice(uow: UnitOfWork) -> Response | None:
            call = uow.task_calls.get_by_id(custom_id.task_call_id)
            return _prompt_for_choice(uow, call, custom_id.stat)

        def make_roll(uow: UnitOfWork) -> Response:
            call = uow.task_calls.get_by_id(custom_id.task_call_id)
            if custom_id.stat and (prompt := _prompt_for_choice(uow, call, custom_id.stat)):
                return prompt
            participant, *_ = list_eligible_participants(uow.user_id, call)
            roll = task_calls.roll_call(uow, call, participant.character_id, custom_id.stat)
            return _render_called_roll(uow, call, roll)

        # A modal cannot be deferred, so it should not wait for the write lock. A button that has a
        # stat opens one only if its card is outdated.
        prompt = None if custom_id.stat else await context.read(prompt_for_choice)
        return prompt or await context.write(make_roll)

    @handle_button(custom_ids.RollTaskWithOptions)
    @use_read_transaction
    def open_roll_modal(
        self, uow: UnitOfWork, custom_id: custom_ids.RollTaskWithOptions
    ) -> Response:
        call = uow.task_calls.get_by_id(custom_id.task_call_id)
        return _prompt_for_options(uow, call, custom_id.character_id)

    @handle_modal(custom_ids.RollTaskWithOptions)
    @use_write_transaction
    def submit_roll(
        self, uow: UnitOfWork, custom_id: custom_ids.RollTaskWithOptions, values: ModalValues
    ) -> Response:
        call = uow.task_calls.get_by_id(custom_id.task_call_id)
        roll = task_calls.roll_call(
            uow,
            call,
            custom_id.character_id,
            values.get_selection(roll_options.STAT_KEY),
            roll_options.parse_roll_options(values),
            has_focus=roll_options.parse_focus(values),
            belief_query=values.get_selection(roll_options.BELIEF_KEY),
        )
        return _render_called_roll(uow, call, roll)

    @handle_button(custom_ids.WithdrawTask)
    @use_write_transaction
    def withdraw_call(self, uow: UnitOfWork, custom_id: custom_ids.WithdrawTask) -> Response:
        call = task_calls.withdraw_call(uow, custom_id.task_call_id)
        return render_task_call(uow, call, is_update=True)

    @handle_button(custom_ids.OfferOnTask)
    @use_read_transaction
    def open_offer_modal(self, uow: UnitOfWork, custom_id: custom_ids.OfferOnTask) -> Response:
        call = task_calls.get_offerable_call(uow, custom_id.task_call_id)
        character_id = custom_id.character_id or (call.character and call.character.id)
        if not character_id:
            crew = [member.character for member in require_crew(call.mission)]
            create_id = partial(custom_ids.OfferOnTask, call.id)
            return render_character_picker("Who faces the dilemma?", crew, create_id, custom_id)
        participant, beliefs = task_calls.prepare_offer(uow, call, character_id)
        return dilemma_modals.build_offer_modal(participant, beliefs, task_call=call)

    @handle_modal(custom_ids.OfferOnTask)
    @use_write_transaction
    def submit_offer(
        self, uow: UnitOfWork, custom_id: custom_ids.OfferOnTask, values: ModalValues
    ) -> Response:
        call = task_calls.get_offerable_call(uow, custom_id.task_call_id)
        participant, _ = task_calls.prepare_offer(uow, call, custom_id.character_id)
        dilemma = dilemmas.offer_dilemma(
            uow,
            participant,
            values.get_selection(dilemma_modals.BELIEF_KEY) or "",
            values.get_text(dilemma_modals.SITUATION_KEY),
            values.get_text(dilemma_modals.COMPLICATION_KEY),
            TestScope.NEXT,
            task_call=call,
        )
        return render_request(uow, dilemma)


def _prompt_for_choice(uow: UnitOfWork, call: TaskCall, stat: str) -> Response | None:
    """Return None if neither the character nor the stat remains to be chosen."""
    participant, *other_participants = list_eligible_participants(uow.user_id, call)
    operand = stat or call.first_operand
    if other_participants or operand not in list_first_operands(call, participant):
        return _prompt_for_options(uow, call)
    return None


def _prompt_for_options(uow: UnitOfWork, call: TaskCall, character_id: int = 0) -> Response:
    if not character_id:
        characters = [member.character for member in list_eligible_participants(uow.user_id, call)]
        if len(characters) > 1:
            create_id = partial(custom_ids.RollTaskWithOptions, call.id)
            return render_character_picker("Who rolls?", characters, create_id, create_id(0))
        character_id = characters[0].id
    return roll_options.build_task_modal(call, task_calls.get_roller(uow, call, character_id))


def _render_called_roll(uow: UnitOfWork, call: TaskCall, roll: Roll) -> Response:
    payload = render_roll(uow, roll)
    payload.waiting_user_ids = (
        [call.user_id] if call.user_id in call.mission.gm_ids else call.mission.gm_ids
    )
    return payload
