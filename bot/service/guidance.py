"""Choosing the next step that /help recommends to the user."""
from bot.models import Character, Mission, Participant, RequestStatus
from bot.models.approvals import JoinProposal
from bot.rules import beliefs, permissions, requests
from bot.rules.rulesets import get_ruleset, get_ruleset_or_default
from bot.rules.rulesets.schema import Ruleset
from bot.service.unit_of_work import UnitOfWork


def get_next_step(uow: UnitOfWork) -> tuple[Ruleset, str]:
    mission = uow.missions.find_latest()
    ruleset = get_ruleset_or_default(mission)
    if mission and mission.is_running:
        return ruleset, _get_mission_step(uow, mission, ruleset)
    restore_steps = filter(None, map(_find_restore_step, uow.characters.list_owned()))
    start_step = f"To run {ruleset.name} here, type /mission start. Players then press Join."
    return ruleset, next(restore_steps, start_step)


def _get_mission_step(uow: UnitOfWork, mission: Mission, ruleset: Ruleset) -> str:
    is_gm, owned_crew = permissions.is_gm(mission, uow.user_id), uow.participants.list_owned_crew()
    for request in requests.list_pending_requests(mission):
        character_name = request.character.name
        is_awaiting_answer = request.status is RequestStatus.AWAITING_ANSWER
        if is_awaiting_answer and any(
            member.character is request.character for member in owned_crew
        ):
            return f"Answer {character_name}'s dilemma. /mission status leads back to the card."
        if not is_awaiting_answer and is_gm:
            return f"A card of {character_name}'s waits for you. /mission status leads back to it."
    if is_gm and not mission.crew:
        return "Ask your players to press Join on the board. /mission status posts it again."
    if is_gm:
        return f"When a {ruleset.belief_noun} gets in someone's way, put it to them with /offer."
    if not owned_crew:
        for approval in requests.list_pending_approvals(mission):
            character = approval.character
            if isinstance(approval.proposal, JoinProposal) and character.owner_id == uow.user_id:
                return f"Wait for the GM to approve {character.name}'s request to join."
        return f"Take a seat in the {ruleset.crew_noun} with /mission join."
    return _get_player_step(owned_crew[0], ruleset)


def _get_player_step(participant: Participant, ruleset: Ruleset) -> str:
    character = participant.character
    if not character.beliefs:
        return f"Write {character.name}'s {ruleset.beliefs_label} with /character edit."
    if restore_step := _find_restore_step(character):
        return restore_step
    if participant.determination == 0:
        return f"{character.name} has no Determination. Earn one with /suggest."
    step = (
        f"Try a {ruleset.test_noun} with /roll. "
        f"{character.name} has {participant.determination} Determination."
    )
    if stat := next((belief.stat for belief in character.beliefs if belief.is_crossed_out), None):
        return f"{step} After a scene of reflection, /drive recover brings back {stat}."
    return step


def _find_restore_step(character: Character) -> str | None:
    ruleset = get_ruleset(character)
    command = f"{ruleset.beliefs_command} {ruleset.restore_verb.lower()}"
    for belief in character.beliefs:
        if belief.is_crossed_out and not beliefs.find_locking_mission(belief):
            return f"{ruleset.restore_verb} {character.name}'s “{belief.text}” with {command}."
    return None
