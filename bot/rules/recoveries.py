"""Recovering a crossed-out Drive, with a new statement or by swapping ratings with another."""
from bot.models import ApprovalRequest, Belief, BeliefEventType, Character, UserText
from bot.models.approvals import RecoveryProposal
from bot.rules import beliefs, permissions, requests
from bot.rules.beliefs import EditKind
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.text import normalize_text


def get_crossed_out_belief(character: Character, stat: str) -> Belief:
    belief = character.find_belief(stat)
    if belief is None or not belief.is_crossed_out:
        raise RuleError(f"{stat} is not crossed out, so it needs no recovery. See /drive set.")
    return belief


def list_raisable_stats(character: Character, stat: str) -> list[str]:
    """Return the stats rated one below `stat` that no other mission has locked."""
    belief = character.find_belief(stat)
    mission = beliefs.find_controlling_mission(character, belief, EditKind.OTHER)
    return [
        other_stat
        for other_stat in get_ruleset(character).belief_stats
        if character.ratings.get(other_stat) == character.ratings.get(stat, 0) - 1
        and beliefs.find_locking_mission(character.find_belief(other_stat)) in (None, mission)
    ]


def recover_stat(
    user_id: int, character: Character, stat: str, statement: str, raised_stat: str | None = None
) -> ApprovalRequest | None:
    """Apply the recovery, or return a request if it needs a GM's approval."""
    belief = get_crossed_out_belief(character, stat)
    mission = beliefs.find_controlling_mission(character, belief, EditKind.OTHER)
    if mission is None or permissions.is_gm(mission, user_id):
        apply_recovery(user_id, character, stat, statement, raised_stat)
        return None
    permissions.require_owner(character, user_id, "ask to recover it")
    plan_statements(character, stat, statement, raised_stat)
    participant = mission.find_participant(character)
    assert participant, "a controlling mission must have the character as a participant"
    requests.expire_recovery_requests(participant, stat)
    proposal = RecoveryProposal(
        stat=stat, raised_stat=raised_stat, statement=character.attribute_belief_text(statement)
    )
    return requests.create_approval_request(mission, character, proposal)


def plan_statements(
    character: Character, stat: str, statement: str, raised_stat: str | None
) -> dict[str, str]:
    """Validate a recovery, and return each affected stat's statement, empty if it is removed."""
    old_statement = get_crossed_out_belief(character, stat).text
    if raised_stat is None:
        if normalize_text(statement) in ("", normalize_text(old_statement)):
            raise RuleError(f"To keep its score, {stat} needs a new statement. Write one.")
        return {stat: statement}
    if raised_stat not in list_raisable_stats(character, stat):
        raise RuleError(
            f"{raised_stat} is not rated one below {stat}, or is crossed out at another table. "
            "Choose another way to recover."
        )
    min_rating = get_ruleset(character).min_belief_rating
    if character.ratings[stat] > min_rating:
        return {stat: statement or old_statement}
    if character.ratings[stat] < min_rating or character.find_belief(raised_stat):
        if statement:
            raise RuleError("Neither Drive gains a statement by that shift. Leave it empty.")
        return {stat: ""}
    if not statement:
        raise RuleError(f"{raised_stat} rises to {min_rating}, and gains a statement. Write it.")
    return {stat: "", raised_stat: statement}


def get_statement_stat(character: Character, stat: str, raised_stat: str | None) -> str:
    """Return the stat that receives the new statement. Valid before and after the swap."""
    if raised_stat is None:
        return stat
    lower_rating = min(character.ratings.get(stat, 0), character.ratings.get(raised_stat, 0))
    return raised_stat if lower_rating < get_ruleset(character).min_belief_rating else stat


def apply_recovery(
    user_id: int, character: Character, stat: str, statement: str, raised_stat: str | None
) -> None:
    belief = get_crossed_out_belief(character, stat)
    beliefs.authorize_edit(user_id, character, belief, EditKind.OTHER)
    statements = plan_statements(character, stat, statement, raised_stat)
    mission, history_note = beliefs.find_related_mission(character, belief), ""
    if raised_stat:
        higher_rating, lower_rating = character.ratings[stat], character.ratings[raised_stat]
        character.ratings = {**character.ratings, stat: lower_rating, raised_stat: higher_rating}
        history_note = (
            f"Priorities shifted: {stat} {higher_rating} → {lower_rating}, "
            f"{raised_stat} {lower_rating} → {higher_rating}"
        )
    beliefs.replace_belief_text(character, belief, statements[stat], UserText(history_note))
    if raised_stat and raised_stat in statements:
        new_belief = beliefs.append_belief(character, statements[raised_stat], raised_stat)
        beliefs.add_history_entry(character, mission, BeliefEventType.GAINED, new_belief)
