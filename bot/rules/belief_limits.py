"""The guild's limit on beliefs in play, and the exceptions that a GM approves."""
from bot.models import Character, Mission
from bot.rules.rulesets import get_ruleset


def is_over_limit(
    mission: Mission, character: Character, belief_limit: int, added_count: int = 0
) -> bool:
    """Return whether the character, with `added_count` more beliefs, needs a GM's approval."""
    if character.is_npc or get_ruleset(character).has_stat_beliefs:
        return False
    is_approved = mission.channel_id in character.extra_belief_channel_ids
    return len(character.beliefs) + added_count > belief_limit and not is_approved


def approve_extra_beliefs(mission: Mission, character: Character, belief_limit: int) -> None:
    """Record a GM's approval for the mission's channel, if the character is over the limit."""
    if is_over_limit(mission, character, belief_limit):
        channel_ids = character.extra_belief_channel_ids
        character.extra_belief_channel_ids = (*channel_ids, mission.channel_id)
