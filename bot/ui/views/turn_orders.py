"""The message that shows a conflict's round."""
from discord import ButtonStyle

from bot.models import Scene
from bot.models.turn_orders import Side
from bot.rules import turn_orders
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.rules.turn_orders import Combatant, Round
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.payloads import Button, MessagePayload
from bot.ui.views.common import format_mission_state, format_result, format_section, format_text


def render_round(uow: UnitOfWork, scene: Scene, *, is_update: bool = False) -> MessagePayload:
    """Render the round. After an action, it mentions the other users who must act."""
    audience, current_round = uow.get_channel_audience(scene.mission), turn_orders.get_round(scene)
    status, ruleset = format_round_status(audience, scene), get_ruleset(scene.mission)
    headings = {Side.CREW: ruleset.crew_noun.title(), Side.NPCS: "NPCs"}
    lines = [
        line
        for side, heading in headings.items()
        for line in format_section(heading, _format_side(audience, current_round, side))
    ]
    # A mention adds its user to a private thread, so there only one who was chosen gets it.
    should_mention = uow.result and (current_round.current or not scene.is_private_thread)
    acting_user_ids = turn_orders.list_acting_user_ids(scene) if should_mention else []
    return MessagePayload(
        format_result(uow, uow.result) if uow.result else status,
        ruleset,
        title=status,
        lines=[format_mission_state(scene.mission, scene), *lines],
        buttons=[
            *create_turn_buttons(scene),
            Button("Add NPC", custom_ids.AddCombatants(scene.id)),
            Button("Pass turn", custom_ids.PassTurns(scene.id)),
        ],
        mentioned_user_ids=[user_id for user_id in acting_user_ids if user_id != uow.user_id],
        is_update=is_update,
        source=custom_ids.ShowRound(scene.id),
    )


def format_round_status(audience: Audience, scene: Scene) -> str:
    current_round = turn_orders.get_round(scene)
    if extra_actor := current_round.extra_actor:
        turn = f"{format_text(audience, extra_actor.name)} takes an Extra Action"
    elif current_round.current:
        turn = f"{format_text(audience, current_round.current.name)} is up"
    elif current_round.order.next_side is Side.CREW:
        turn = f"the {get_ruleset(scene.mission).crew_noun} acts next"
    else:
        turn = "an NPC acts next"
    return f"Round {current_round.order.round_number}: {turn}"


def create_turn_buttons(scene: Scene) -> list[Button]:
    current_round = turn_orders.get_round(scene)
    turn_number = current_round.order.turn_number
    buttons = [
        Button("End turn", custom_ids.EndTurn(scene.id, turn_number, False), ButtonStyle.primary)
    ]
    if turn_orders.can_keep_initiative(scene, current_round):
        buttons.append(
            Button("Keep the initiative", custom_ids.EndTurn(scene.id, turn_number, True))
        )
    return buttons


def _format_side(audience: Audience, current_round: Round, side: Side) -> list[str]:
    return [
        f"• {format_text(audience, combatant.name)} · {_format_turn(current_round, combatant)}"
        for combatant in current_round.combatants
        if combatant.side is side
    ]


def _format_turn(current_round: Round, combatant: Combatant) -> str:
    if combatant == current_round.current:
        return "**up now**"
    return "has acted" if combatant.key in current_round.order.acted_keys else "still to act"
