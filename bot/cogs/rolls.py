"""/roll and /odds, and the buttons and modals of a roll."""
from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.base import BaseCog
from bot.cogs.options import (
    ComplicationRangeOption,
    DifficultyOption,
    RatingOption,
    create_enum_transformer,
)
from bot.models import Roll
from bot.rules import dice, limits, permissions
from bot.rules.adjustments import Adjustment
from bot.rules.pools import Payment
from bot.rules.rolls import RollOptions
from bot.service import assists, autocomplete, momentum_spends, rolls
from bot.service.odds import create_odds_report
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.autocomplete import create_autocomplete
from bot.ui.modals import roll_options
from bot.ui.modals import rolls as modals
from bot.ui.payloads import MessagePayload, ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.views.common import format_gm_attribution
from bot.ui.views.odds import render_odds
from bot.ui.views.rolls import render_roll, render_secret_notice

DiceCountOption = Range[int, 0, dice.MAX_BOUGHT_DICE]
BonusOption = Range[int, 0, limits.MAX_BONUS_MOMENTUM]
PaymentOption = Transform[Payment, create_enum_transformer(Payment)]

_complete_stats = create_autocomplete(autocomplete.list_stat_pairs, "character")


class RollCog(BaseCog):
    @app_commands.command(name="roll")
    @app_commands.autocomplete(
        stats=_complete_stats,
        determination=create_autocomplete(autocomplete.list_roll_beliefs, "character", "stats"),
        character=create_autocomplete(autocomplete.list_controlled_characters),
        opposing=create_autocomplete(autocomplete.list_defenders),
        track=create_autocomplete(autocomplete.list_incomplete_tracks),
    )
    async def roll_dice(
        self,
        interaction: Interaction,
        stats: str,
        difficulty: DifficultyOption | None = None,
        focus: bool = False,
        determination: str | None = None,
        buy: DiceCountOption = 0,
        pay: PaymentOption | None = None,
        free: DiceCountOption = 0,
        complication_range: ComplicationRangeOption = 1,
        task: str | None = None,
        character: str | None = None,
        npc: str | None = None,
        opposing: str | None = None,
        track: str | None = None,
        quality: RatingOption = 0,
        bonus_momentum: BonusOption = 0,
        secret: bool = False,
    ) -> None:
        """Roll the dice.

        Args:
            stats: A pair such as Daring + Security or Duty + Battle, or numbers such as 10+4
            difficulty: Successes needed. If left out, they are only counted
            focus: A focus applies
            determination: Spend a point to set one die to 1. Name what supports it
            buy: Extra dice, which cost 1, 2 and 3
            pay: How to pay for them. Momentum, if left out
            free: How many of the extra dice a talent makes free
            complication_range: The lowest face that complicates (16 to 20), or how many do (1 to 5)
            task: What you are trying to do
            character: Who rolls. Your character, if left out
            npc: GM: the name of an NPC with no sheet
            opposing: Whose latest roll defends. Any difficulty is added to its successes
            track: The track on which a pass marks progress
            quality: Dune: the Quality of the asset used on that track
            bonus_momentum: Momentum from a talent, to spend on this roll if it passes
            secret: Only you see the dice, until you press Reveal
        """
        options = RollOptions(
            difficulty=difficulty,
            bought_count=buy,
            free_count=free,
            payment=pay or Payment.MOMENTUM,
            complication_range=complication_range,
            bonus_momentum=bonus_momentum,
            is_secret=secret,
            quality=quality,
        )

        def create_response(uow: UnitOfWork) -> Response:
            roll = rolls.make_roll(
                uow,
                stats,
                options,
                has_focus=focus,
                belief_query=determination,
                task=task,
                character_query=character,
                npc_name=npc,
                defender_query=opposing,
                track_query=track,
            )
            return _render_with_notice(uow, roll)

        await self.dispatcher.run_write(interaction, create_response)

    @app_commands.command(name="odds")
    @app_commands.autocomplete(
        stats=_complete_stats, character=create_autocomplete(autocomplete.list_visible_characters)
    )
    async def show_odds(
        self,
        interaction: Interaction,
        stats: str,
        difficulty: DifficultyOption,
        focus: bool = False,
        character: str | None = None,
    ) -> None:
        """See your exact chances: set a die now, or keep the point for a re-roll?

        Args:
            stats: A pair such as Daring + Security or Duty + Battle, or numbers such as 10+4
            difficulty: Successes needed
            focus: A focus applies
            character: Whose sheet. Yours, if left out
        """
        await self.dispatcher.run_read(
            interaction,
            lambda uow: render_odds(create_odds_report(uow, stats, difficulty, focus, character)),
        )

    @handle_button(custom_ids.ShowRoll)
    @use_read_transaction
    def show_roll_page(self, uow: UnitOfWork, custom_id: custom_ids.ShowRoll) -> Response:
        roll = uow.rolls.get_by_id(custom_id.roll_id)
        permissions.require_visible_roll(roll, uow.user_id)
        return render_roll(uow, roll)

    @handle_button(custom_ids.RerollDice)
    @use_read_transaction
    def open_reroll_modal(self, uow: UnitOfWork, custom_id: custom_ids.RerollDice) -> Response:
        return modals.build_reroll_modal(*rolls.prepare_reroll(uow, custom_id.roll_id))

    @handle_modal(custom_ids.RerollDice)
    @use_write_transaction
    def submit_reroll(
        self, uow: UnitOfWork, custom_id: custom_ids.RerollDice, values: ModalValues
    ) -> Response:
        roll = rolls.reroll_dice(
            uow,
            custom_id.roll_id,
            {int(index) for index in values.selections.get(modals.DICE_KEY, ())},
            values.get_selection(modals.BELIEF_KEY) or values.get_text(modals.BELIEF_KEY),
            values.get_text(modals.TALENT_KEY),
        )
        notes = []
        if roll.participant:
            notes = format_gm_attribution("Re-rolled", uow.user_id, roll.participant.character)
        return render_roll(uow, roll, is_update=True, notes=notes)

    @handle_button(custom_ids.AssistRoll)
    @use_read_transaction
    def open_assist_modal(self, uow: UnitOfWork, custom_id: custom_ids.AssistRoll) -> Response:
        roll, assistants = assists.prepare_assist(uow, custom_id.roll_id)
        return modals.build_assist_modal(roll, assistants, uow.user_id, uow.get_user_audience())

    @handle_modal(custom_ids.AssistRoll)
    @use_write_transaction
    def submit_assist(
        self, uow: UnitOfWork, custom_id: custom_ids.AssistRoll, values: ModalValues
    ) -> Response:
        selection = values.get_selection(roll_options.CHARACTER_KEY)
        is_ship = selection == modals.SHIP_VALUE
        # The name text input takes precedence over the select menu's default.
        assistant = values.get_text(roll_options.NAME_KEY).strip() or (
            int(selection) if selection and not is_ship else None
        )
        roll = assists.assist_roll(
            uow,
            custom_id.roll_id,
            values.get_text(roll_options.STATS_KEY),
            roll_options.parse_focus(values),
            assistant,
            is_ship=is_ship,
            payment=roll_options.parse_payment(values),
        )
        return render_roll(uow, roll, is_update=True)

    @handle_button(custom_ids.SpendMomentum)
    @use_read_transaction
    def open_momentum_modal(self, uow: UnitOfWork, custom_id: custom_ids.SpendMomentum) -> Response:
        roll = momentum_spends.get_spendable_roll(uow, custom_id.roll_id)
        return modals.build_momentum_modal(roll, momentum_spends.list_visible_traits(uow, roll))

    @handle_modal(custom_ids.SpendMomentum)
    @use_write_transaction
    def submit_momentum_spend(
        self, uow: UnitOfWork, custom_id: custom_ids.SpendMomentum, values: ModalValues
    ) -> Response:
        roll = momentum_spends.spend_momentum(
            uow,
            custom_id.roll_id,
            values.get_selection(modals.SPEND_KEY),
            values.get_text(modals.AMOUNT_KEY),
            values.get_text(modals.DETAIL_KEY),
            values.get_selection(modals.TRAIT_KEY),
        )
        return render_roll(uow, roll, is_update=True)

    @handle_button(custom_ids.AdjustRoll)
    @use_read_transaction
    def open_adjust_modal(self, uow: UnitOfWork, custom_id: custom_ids.AdjustRoll) -> Response:
        return modals.build_adjust_modal(*rolls.prepare_adjustment(uow, custom_id.roll_id))

    @handle_modal(custom_ids.AdjustRoll)
    @use_write_transaction
    def submit_adjustment(
        self, uow: UnitOfWork, custom_id: custom_ids.AdjustRoll, values: ModalValues
    ) -> Response:
        adjustment = Adjustment(values.get_selection(modals.ADJUSTMENT_KEY))
        trait = values.get_text(modals.TRAIT_KEY)
        roll = rolls.adjust_roll(uow, custom_id.roll_id, adjustment, trait)
        return render_roll(uow, roll, is_update=True)

    @handle_button(custom_ids.RevealRoll)
    @use_write_transaction
    def reveal_roll(self, uow: UnitOfWork, custom_id: custom_ids.RevealRoll) -> Response:
        payload = render_roll(uow, rolls.reveal_roll(uow, custom_id.roll_id))
        payload.substitute = MessagePayload("Revealed.", is_ephemeral=True, is_update=True)
        return payload

    @handle_button(custom_ids.SetDifficulty)
    @use_read_transaction
    def open_difficulty_modal(
        self, uow: UnitOfWork, custom_id: custom_ids.SetDifficulty
    ) -> Response:
        return modals.build_difficulty_modal(
            rolls.prepare_difficulty_change(uow, custom_id.roll_id)
        )

    @handle_modal(custom_ids.SetDifficulty)
    @use_write_transaction
    def submit_difficulty(
        self, uow: UnitOfWork, custom_id: custom_ids.SetDifficulty, values: ModalValues
    ) -> Response:
        roll = rolls.set_difficulty(uow, custom_id.roll_id, values.get_text(modals.DIFFICULTY_KEY))
        return render_roll(uow, roll, is_update=True)

    @handle_button(custom_ids.VetoRoll)
    @use_write_transaction
    def veto_roll(self, uow: UnitOfWork, custom_id: custom_ids.VetoRoll) -> Response:
        roll = rolls.veto_roll(uow, custom_id.roll_id)
        return _render_with_notice(uow, roll, is_update=True)


def _render_with_notice(uow: UnitOfWork, roll: Roll, *, is_update: bool = False) -> MessagePayload:
    payload = render_roll(uow, roll, is_update=is_update)
    if rolls.needs_secret_notice(uow, roll):
        notice = render_secret_notice(uow, roll)
        # A GM can veto from /pending in another channel.
        notice.target_channel_id = uow.actor.channel_id if is_update else None
        payload.followups = [*payload.followups, notice]
    return payload
