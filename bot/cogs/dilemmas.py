"""/offer and /suggest, and the buttons and modals of a dilemma."""
from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.base import BaseCog
from bot.cogs.options import create_enum_transformer
from bot.models import Choice, TestScope
from bot.service import autocomplete, dilemmas, resolvers
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.autocomplete import create_autocomplete
from bot.ui.context import InteractionContext
from bot.ui.modals import dilemmas as modals
from bot.ui.payloads import ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.thread_retries import run_with_archived_threads
from bot.ui.views.common import render_result
from bot.ui.views.missions import render_character_picker
from bot.ui.views.reposts import render_in_own_channel
from bot.ui.views.requests import render_answer, render_complication_prompt, render_request

ChoiceOption = Transform[Choice, create_enum_transformer(Choice)]
EarningChoiceOption = Transform[Choice, create_enum_transformer([Choice.COMPLY, Choice.CHALLENGE])]
TestScopeOption = Transform[TestScope, create_enum_transformer(TestScope)]

_complete_belief = create_autocomplete(autocomplete.list_dilemma_beliefs, "character")


class DilemmaCog(BaseCog):
    @app_commands.command(name="offer")
    @app_commands.autocomplete(
        character=create_autocomplete(autocomplete.list_controlled_characters),
        belief=_complete_belief,
    )
    async def offer_dilemma(
        self,
        interaction: Interaction,
        character: str,
        belief: str,
        situation: str | None = None,
        complication: str | None = None,
        test: TestScopeOption | None = None,
        choice: ChoiceOption | None = None,
    ) -> None:
        """GM: offer Determination, because something that they hold dear is in the way.

        Args:
            character: Who faces the dilemma
            belief: The Value, Directive or Drive statement
            situation: What makes it hard
            complication: What goes wrong if they comply
            test: Dune: which test this is about. If left out: Last right after its roll, or Next
            choice: An answer that they have already given aloud
        """

        def create_response(uow: UnitOfWork) -> Response:
            participant = resolvers.resolve_participant(uow, character)
            dilemma = dilemmas.offer_dilemma(
                uow, participant, belief, situation, complication, test, choice
            )
            return render_request(uow, dilemma)

        await self.dispatcher.run_write(interaction, create_response)

    @app_commands.command(name="suggest")
    @app_commands.autocomplete(
        belief=_complete_belief,
        character=create_autocomplete(autocomplete.list_owned_participants),
    )
    async def suggest_dilemma(
        self,
        interaction: Interaction,
        belief: str,
        situation: str,
        choice: EarningChoiceOption | None = None,
        character: str | None = None,
        test: TestScopeOption | None = None,
    ) -> None:
        """Ask the GM for a dilemma, to earn Determination.

        Args:
            belief: The Value, Directive or Drive statement
            situation: How it gets in your way
            choice: What you would do. If left out, you choose once the GM agrees
            character: Which, if you have several
            test: Dune: which test this is about. If left out: Last right after its roll, or Next
        """

        def create_response(uow: UnitOfWork) -> Response:
            participant = resolvers.resolve_participant(uow, character)
            dilemma = dilemmas.suggest_dilemma(uow, participant, belief, situation, test, choice)
            return render_request(uow, dilemma)

        await self.dispatcher.run_write(interaction, create_response)

    @handle_button(custom_ids.ListOfferTargets)
    @use_read_transaction
    def list_offer_targets(
        self, uow: UnitOfWork, custom_id: custom_ids.ListOfferTargets
    ) -> Response:
        return render_character_picker(
            "Who faces the dilemma?",
            dilemmas.list_offer_targets(uow, custom_id.mission_id),
            partial(custom_ids.OfferDilemma, custom_id.mission_id),
            source=custom_id,
        )

    @handle_button(custom_ids.OfferDilemma)
    @use_read_transaction
    def open_offer_modal(self, uow: UnitOfWork, custom_id: custom_ids.OfferDilemma) -> Response:
        participant = dilemmas.get_offer_target(uow, custom_id.mission_id, custom_id.character_id)
        return modals.build_offer_modal(
            participant, dilemmas.require_offerable_beliefs(participant)
        )

    @handle_modal(custom_ids.OfferDilemma, custom_ids.OfferFromPost)
    @use_write_transaction
    def submit_offer(
        self, uow: UnitOfWork, custom_id: custom_ids.OfferDilemma, values: ModalValues
    ) -> Response:
        test_scope = values.get_selection(modals.TEST_SCOPE_KEY)
        dilemma = dilemmas.offer_dilemma(
            uow,
            dilemmas.get_offer_target(uow, custom_id.mission_id, custom_id.character_id),
            values.get_selection(modals.BELIEF_KEY) or "",
            values.get_text(modals.SITUATION_KEY),
            values.get_text(modals.COMPLICATION_KEY),
            TestScope(test_scope) if test_scope else None,
            post_message_id=custom_id.message_id
            if isinstance(custom_id, custom_ids.OfferFromPost)
            else None,
        )
        return render_request(uow, dilemma)

    @handle_button(custom_ids.AnswerDilemma)
    @use_write_transaction
    def answer_dilemma(self, uow: UnitOfWork, custom_id: custom_ids.AnswerDilemma) -> Response:
        dilemma = dilemmas.answer_dilemma(uow, custom_id.dilemma_id, custom_id.choice)
        return render_answer(uow, dilemma)

    @handle_button(custom_ids.VetoAnswer)
    @use_write_transaction
    def veto_answer(self, uow: UnitOfWork, custom_id: custom_ids.VetoAnswer) -> Response:
        return render_request(uow, dilemmas.veto_answer(uow, custom_id.dilemma_id), is_update=True)

    @handle_button(custom_ids.RepeatOffer)
    async def repeat_offer(
        self, context: InteractionContext, custom_id: custom_ids.RepeatOffer
    ) -> Response:
        def create_response(uow: UnitOfWork) -> Response:
            return render_in_own_channel(uow, dilemmas.repeat_offer(uow, custom_id.dilemma_id))

        return await run_with_archived_threads(
            self.dispatcher.actors, context, lambda: context.write(create_response)
        )

    @handle_button(custom_ids.AbandonAction)
    @use_write_transaction
    def abandon_action(self, uow: UnitOfWork, custom_id: custom_ids.AbandonAction) -> Response:
        return render_result(uow, dilemmas.abandon_test(uow, custom_id.dilemma_id))

    @handle_button(custom_ids.NameComplication, custom_ids.AnswerComplicationPrompt)
    @use_read_transaction
    def open_complication_modal(
        self, uow: UnitOfWork, custom_id: custom_ids.NameComplication
    ) -> Response:
        dilemma = dilemmas.get_dilemma_awaiting_complication(uow, custom_id.dilemma_id)
        return replace(modals.build_complication_modal(dilemma), custom_id=custom_id)

    @handle_modal(custom_ids.NameComplication, custom_ids.AnswerComplicationPrompt)
    @use_write_transaction
    def submit_complication(
        self, uow: UnitOfWork, custom_id: custom_ids.NameComplication, values: ModalValues
    ) -> Response:
        complication = values.get_text(modals.COMPLICATION_KEY)
        dilemma = dilemmas.name_complication(uow, custom_id.dilemma_id, complication)
        if isinstance(custom_id, custom_ids.AnswerComplicationPrompt):
            return replace(render_complication_prompt(uow, dilemma), is_update=True)
        payload = render_request(uow, dilemma, is_update=True)
        payload.notice_content = render_complication_prompt(uow, dilemma).content
        return payload
