"""The buttons and modals of a conflict's round."""
from dataclasses import replace

from bot.cogs.base import BaseCog
from bot.rules.turn_orders import list_successors, require_conflict
from bot.service import turn_orders
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.context import InteractionContext
from bot.ui.modals import turn_orders as modals
from bot.ui.modals.roll_options import parse_payment
from bot.ui.payloads import MessagePayload, ModalSpec, ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.views.turn_orders import render_round


class TurnOrderCog(BaseCog):
    @handle_button(custom_ids.ShowRound)
    @use_read_transaction
    def show_round(self, uow: UnitOfWork, custom_id: custom_ids.ShowRound) -> Response:
        scene = uow.scenes.get_by_id(custom_id.scene_id)
        require_conflict(scene)
        if scene.channel_id != uow.actor.channel_id:
            return MessagePayload(f"That conflict is in <#{scene.channel_id}>.", is_ephemeral=True)
        return render_round(uow, scene)

    @handle_button(custom_ids.EndTurn)
    async def end_turn(
        self, context: InteractionContext, custom_id: custom_ids.EndTurn
    ) -> Response:
        def prompt_for_successor(uow: UnitOfWork) -> ModalSpec | None:
            turn = turn_orders.get_endable_turn(uow, custom_id.scene_id, custom_id.turn_number)
            successors = list_successors(*turn, should_keep=custom_id.should_keep_initiative)
            if len(successors) < 2 and not custom_id.should_keep_initiative:
                return None
            audience = uow.get_user_audience(turn.scene.mission)
            return modals.build_turn_modal(audience, turn, successors, custom_id)

        def end_turn_without_choice(uow: UnitOfWork) -> Response:
            turn = turn_orders.get_endable_turn(uow, custom_id.scene_id, custom_id.turn_number)
            key = next((successor.key for successor in list_successors(*turn)), None)
            return render_round(uow, turn_orders.end_turn(uow, turn, key))

        # A modal cannot be deferred, so it must not wait for the write lock.
        modal = await context.read(prompt_for_successor)
        return modal or await context.write(end_turn_without_choice)

    @handle_modal(custom_ids.EndTurn)
    @use_write_transaction
    def submit_successor(
        self, uow: UnitOfWork, custom_id: custom_ids.EndTurn, values: ModalValues
    ) -> Response:
        turn = turn_orders.get_endable_turn(uow, custom_id.scene_id, custom_id.turn_number)
        key = int(values.get_selection(modals.SUCCESSOR_KEY) or 0)
        payment = parse_payment(values) if custom_id.should_keep_initiative else None
        return render_round(uow, turn_orders.end_turn(uow, turn, key, payment))

    @handle_button(custom_ids.AddCombatants)
    @use_read_transaction
    def open_add_modal(self, uow: UnitOfWork, custom_id: custom_ids.AddCombatants) -> Response:
        return modals.build_add_modal(turn_orders.get_conflict_as_gm(uow, custom_id.scene_id))

    @handle_modal(custom_ids.AddCombatants)
    @use_write_transaction
    def submit_combatants(
        self, uow: UnitOfWork, custom_id: custom_ids.AddCombatants, values: ModalValues
    ) -> Response:
        names, keys = values.get_text(modals.NAMES_KEY), modals.parse_combatant_keys(values)
        scene = turn_orders.add_combatants(uow, custom_id.scene_id, names, keys)
        return replace(render_round(uow, scene, is_update=True), mentioned_user_ids=())

    @handle_button(custom_ids.PassTurns)
    @use_read_transaction
    def open_pass_modal(self, uow: UnitOfWork, custom_id: custom_ids.PassTurns) -> Response:
        scene = turn_orders.get_conflict_as_gm(uow, custom_id.scene_id)
        return modals.build_pass_modal(uow.get_user_audience(scene.mission), scene)

    @handle_modal(custom_ids.PassTurns)
    @use_write_transaction
    def submit_pass(
        self, uow: UnitOfWork, custom_id: custom_ids.PassTurns, values: ModalValues
    ) -> Response:
        should_remove = values.get_selection(modals.ACTION_KEY) == modals.REMOVE_VALUE
        keys = modals.parse_combatant_keys(values)
        return render_round(
            uow, turn_orders.pass_turns(uow, custom_id.scene_id, keys, should_remove)
        )
