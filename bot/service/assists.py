"""Assisting a roll."""
from bot.events.rolls import RollAssisted
from bot.models import Character, Participant, Roll, UserText
from bot.rules import assists, limits, stats
from bot.rules.pools import Payment
from bot.rules.rulesets import get_ruleset
from bot.service import resolvers
from bot.service.roll_events import create_roll_result, record_roll_event
from bot.service.unit_of_work import UnitOfWork

_DEFAULT_SHIP_NAME = "The ship"


def prepare_assist(uow: UnitOfWork, roll_id: int) -> tuple[Roll, list[Character]]:
    """Return a roll that the user may assist, and the eligible assistants, owned ones first."""
    roll = uow.rolls.get_by_id(roll_id)
    assists.authorize_assist(uow.user_id, roll)
    if roll.mission is None:
        return roll, []
    ineligible_characters = {
        participant.character
        for participant in roll.mission.active_participants
        if not assists.can_assist(participant, roll)
    }
    characters = resolvers.list_controlled_characters(uow, roll.mission)
    return roll, [character for character in characters if character not in ineligible_characters]


def assist_roll(
    uow: UnitOfWork,
    roll_id: int,
    expression: str,
    has_focus: bool,
    character_id_or_name: int | str | None,
    *,
    is_ship: bool = False,
    payment: Payment = Payment.BOTH,
) -> Roll:
    """Add an assist by a character, or by a named assistant that has no sheet."""
    roll = uow.rolls.get_by_id(roll_id)
    assists.authorize_assist(uow.user_id, roll)
    assistant: Participant | UserText
    if isinstance(character_id_or_name, int) and roll.mission:
        assistant = resolvers.get_participant(uow, roll.mission.id, character_id_or_name)
    else:
        default_name = _DEFAULT_SHIP_NAME if is_ship else uow.actor.display_name
        assistant = uow.accept_text(str(character_id_or_name or default_name), limits.NAME)
    character = assistant.character if isinstance(assistant, Participant) else None
    target = stats.parse_target(get_ruleset(roll), expression, character, has_focus or is_ship)
    assists.add_assist(
        uow.user_id, roll, assistant, target, uow.random, is_ship=is_ship, payment=payment
    )
    event = RollAssisted(
        result=create_roll_result(roll),
        assistant_name=roll.assists[-1].name,
        stats_label=target.label,
        face=roll.assists[-1].face,
    )
    return record_roll_event(uow, event, roll, character)
