"""Authorization checks, and checks that the target's state permits an action.

Each `action` parameter completes the sentence "Only the GM can ...".
"""
from bot.models import Character, Mission, Participant, Roll, Spend
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset


def is_gm(mission: Mission, user_id: int) -> bool:
    return user_id in mission.gm_ids


def require_gm(mission: Mission, user_id: int, action: str) -> None:
    if not is_gm(mission, user_id):
        mission_noun = get_ruleset(mission).mission_noun
        raise RuleError(f"Only this {mission_noun}'s GM can {action}. Ask them.")


def require_owner(character: Character, user_id: int, action: str) -> None:
    if character.owner_id != user_id:
        raise RuleError(f"Only {character.name}'s player can {action}. Ask them.")


def can_control(participant: Participant, user_id: int) -> bool:
    """A GM controls every participant. An NPC's owner does not, because an NPC spends Threat."""
    is_player = participant.character.owner_id == user_id and not participant.character.is_npc
    return is_player or is_gm(participant.mission, user_id)


def require_control(participant: Participant, user_id: int, action: str) -> None:
    if not can_control(participant, user_id):
        character_name = participant.character.name
        raise RuleError(f"Only {character_name}'s player or the GM can {action}. Ask them.")


def is_player_or_gm(mission: Mission, user_id: int) -> bool:
    return is_gm(mission, user_id) or any(can_control(member, user_id) for member in mission.crew)


def require_player_or_gm(mission: Mission, user_id: int, action: str) -> None:
    if not is_player_or_gm(mission, user_id):
        crew_noun = get_ruleset(mission).crew_noun
        raise RuleError(
            f"Only the {crew_noun} and the GM can {action}. Take a seat with /mission join."
        )


def require_running_mission(mission: Mission) -> None:
    if not mission.is_running:
        mission_noun = get_ruleset(mission).mission_noun
        raise RuleError(f"That {mission_noun} has ended. /mission status shows what runs here now.")


def require_active_participant(participant: Participant) -> None:
    require_running_mission(participant.mission)
    if not participant.is_active:
        character_name = participant.character.name
        raise RuleError(f"{character_name} has left. They can return with /mission join.")


def require_roll_control(roll: Roll, user_id: int, action: str) -> None:
    # Checked first, because the other errors name the roller.
    require_visible_roll(roll, user_id)
    if roll.participant:
        require_control(roll.participant, user_id, action)
        require_active_participant(roll.participant)
    elif roll.mission:
        require_gm(roll.mission, user_id, f"{action} for an NPC")
    elif roll.user_id != user_id:
        raise RuleError(f"Only whoever made that roll can {action}. Make your own with /roll.")


def can_see_roll(roll: Roll, user_id: int) -> bool:
    if not roll.is_secret or roll.user_id == user_id:
        return True
    return roll.mission is not None and is_gm(roll.mission, user_id)


def require_visible_roll(roll: Roll, user_id: int) -> None:
    if not can_see_roll(roll, user_id):
        require_public_roll(roll)


def require_public_roll(roll: Roll) -> None:
    if roll.is_secret:
        raise RuleError("That roll is secret. Whoever made it can press Reveal.")


def require_modifiable_target(target: Roll | Spend) -> None:
    """Reject a roll or spend that is vetoed or whose scene has ended."""
    if target.is_vetoed:
        raise RuleError("The GM has already vetoed that, so it no longer counts.")
    if target.mission:
        require_running_mission(target.mission)
        if not (target.scene and target.scene.is_open):
            raise RuleError("That scene has ended, and what happened in it stands.")
