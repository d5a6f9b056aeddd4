"""Spending Momentum from a roll's message."""
from bot.events.rolls import MomentumSpent
from bot.models import Roll
from bot.models.rolls import MomentumSpend
from bot.rules import limits, momentum_spends, traits
from bot.rules.errors import RuleError
from bot.rules.matching import resolve_query
from bot.rules.text import parse_whole_number
from bot.service.roll_events import create_public_track_change, record_roll_event
from bot.service.unit_of_work import UnitOfWork


def get_spendable_roll(uow: UnitOfWork, roll_id: int) -> Roll:
    roll = uow.rolls.get_for_reroll(roll_id)
    momentum_spends.authorize_spend(uow.user_id, roll)
    return roll


def list_visible_traits(uow: UnitOfWork, roll: Roll) -> list[traits.Trait]:
    audience = uow.get_user_audience(roll.mission)
    candidates = momentum_spends.list_changeable_traits(roll)
    return [trait for trait in candidates if audience.can_read(trait.text)]


def spend_momentum(
    uow: UnitOfWork,
    roll_id: int,
    option_name: str | None,
    raw_amount: str = "",
    raw_detail: str = "",
    trait_query: str | None = None,
) -> Roll:
    """Buy an option `raw_amount` times or, with no `option_name`, spend that amount."""
    roll = get_spendable_roll(uow, roll_id)
    amount = parse_whole_number(raw_amount.strip() or "1", "Amount", 1, limits.MAX_POOL_CHANGE)
    detail = uow.accept_optional_text(raw_detail, limits.DETAIL)
    removed_trait = None
    if trait_query:
        candidates = list_visible_traits(uow, roll)
        removed_trait = resolve_query(trait_query, candidates, traits.create_trait_option, "trait")
    old_breakthrough_count = roll.breakthrough_count
    if option_name:
        spend = momentum_spends.buy_option(roll, option_name, amount, detail, removed_trait)
    elif detail and not removed_trait:
        spend = momentum_spends.pay_spend(roll, MomentumSpend(cost=amount, detail=detail))
    else:
        raise RuleError("For something else, give the reason under Detail, and leave Trait empty.")
    track_change = create_public_track_change(roll) if spend.progress else None
    if track_change:
        breakthrough_count = roll.breakthrough_count - old_breakthrough_count
        fields = {"change": spend.progress, "breakthrough_count": breakthrough_count}
        track_change = track_change.copy(update=fields)
    event = MomentumSpent(
        roller_name=roll.roller_name, spend=spend, is_threat=roll.is_npc, track_change=track_change
    )
    return record_roll_event(uow, event, roll)
