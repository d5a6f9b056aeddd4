"""/spend, and the button that vetoes a spend."""
from discord import Interaction, app_commands

from bot.cogs.base import BaseCog
from bot.models import Effect
from bot.service import autocomplete, resolvers, rolls, spends
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.autocomplete import create_autocomplete
from bot.ui.context import InteractionContext
from bot.ui.modals.rolls import build_reroll_modal
from bot.ui.payloads import ModalSpec, Response
from bot.ui.router import handle_button, use_write_transaction
from bot.ui.views.rolls import render_roll
from bot.ui.views.spends import render_spend
from bot.ui.views.vetoes import format_carry_changes


class SpendCog(BaseCog):
    @app_commands.command(name="spend")
    @app_commands.autocomplete(
        benefit=create_autocomplete(autocomplete.list_benefits),
        belief=create_autocomplete(autocomplete.list_spend_beliefs, "character", "benefit"),
        trait=create_autocomplete(autocomplete.list_character_traits, "character"),
        character=create_autocomplete(autocomplete.list_controlled_characters),
    )
    async def spend_determination(
        self,
        interaction: Interaction,
        benefit: str,
        belief: str | None = None,
        detail: str | None = None,
        trait: str | None = None,
        character: str | None = None,
        lasting: bool | None = None,
    ) -> None:
        """Spend Determination.

        Args:
            benefit: What the point buys
            belief: The Value, Directive or Drive statement that supports it
            detail: The talent, or the new trait
            trait: Dune: a trait of yours or of the scene, to change or remove
            character: Who spends. Your character, if left out
            lasting: Dune: False makes the new trait part of this scene, and True makes it last
        """

        def prepare_reroll_modal(uow: UnitOfWork) -> ModalSpec | None:
            participant = resolvers.resolve_participant(uow, character)
            target = spends.find_reroll_target(uow, participant, benefit, belief)
            if target is None:
                return None
            roll, named_belief = target
            return build_reroll_modal(*rolls.prepare_reroll(uow, roll.id), named_belief)

        def record_spend(uow: UnitOfWork) -> Response:
            participant = resolvers.resolve_participant(uow, character)
            spend = spends.spend_determination(
                uow, participant, benefit, belief, detail, trait, lasting
            )
            return render_spend(uow, spend)

        async def create_response(context: InteractionContext) -> Response:
            # A modal cannot be deferred, so it must not wait for the write lock.
            if spends.can_match_reroll(benefit):
                if modal := await context.read(prepare_reroll_modal):
                    return modal
            return await context.write(record_spend)

        await self.dispatcher.run_handler(interaction, create_response)

    @handle_button(custom_ids.ReleaseSpend)
    @use_write_transaction
    def release_spend(self, uow: UnitOfWork, custom_id: custom_ids.ReleaseSpend) -> Response:
        return render_spend(uow, spends.release_spend(uow, custom_id.spend_id), is_update=True)

    @handle_button(custom_ids.VetoSpend)
    @use_write_transaction
    def veto_spend(self, uow: UnitOfWork, custom_id: custom_ids.VetoSpend) -> Response:
        spend = spends.veto_spend(uow, custom_id.spend_id)
        if spend.roll and spend.effect is Effect.REROLL:
            notes = ["The GM vetoed the re-roll, and the earlier dice stand."]
            notes += format_carry_changes(spend.carry_changes)
            return render_roll(uow, spend.roll, is_update=True, notes=notes)
        return render_spend(uow, spend, is_update=True)
