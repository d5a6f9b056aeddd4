"""Finding the roll that a new roll opposes, and who can oppose it."""
from bot.models import Character, Mission, Roll
from bot.rules import permissions, scoring
from bot.rules.errors import RuleError
from bot.rules.matching import Option, resolve_query
from bot.rules.text import normalize_text
from bot.service import resolvers
from bot.service.unit_of_work import UnitOfWork

# A defence is searched among this many of the scene's latest rolls.
_MAX_SEARCHED_ROLLS = 100


def create_defence_option(roll: Roll) -> Option:
    return Option(roll.roller_name, f"roll:{roll.id}", [roll.roller_name])


def list_latest_rolls(uow: UnitOfWork, mission: Mission) -> list[Roll]:
    """Return each roller's latest public roll in the current scene, newest first."""
    scene = uow.find_scene(mission)
    latest_rolls: dict[int | str, Roll] = {}
    for roll in uow.rolls.list_recent_public(scene, _MAX_SEARCHED_ROLLS) if scene else ():
        latest_rolls.setdefault(roll.participant_id or normalize_text(roll.roller_name), roll)
    return list(latest_rolls.values())


def resolve_defence(uow: UnitOfWork, mission: Mission | None, query: str) -> Roll:
    if mission is None:
        raise RuleError("Only a seated character or an NPC can use opposing. Press Oppose instead.")
    candidates = list_latest_rolls(uow, mission)
    if not candidates:
        raise RuleError("Nobody has rolled in this scene. The defender rolls first.")
    return resolve_query(query, candidates, create_defence_option, "roller in this scene")


def get_opposable_roll(uow: UnitOfWork, roll_id: int) -> Roll:
    roll = uow.rolls.get_by_id(roll_id)
    permissions.require_public_roll(roll)
    scoring.require_opposable_roll(roll)
    if roll.mission:
        permissions.require_player_or_gm(roll.mission, uow.user_id, "oppose that roll")
    return roll


def list_opponents(uow: UnitOfWork, mission: Mission, defence: Roll) -> list[Character]:
    """Return the characters with whom the user can oppose `defence`, their own crew first."""
    characters = resolvers.list_controlled_characters(uow, mission)
    opponents = [character for character in characters if character is not defence.character]
    if defence.mission and not (opponents or permissions.is_gm(mission, uow.user_id)):
        raise RuleError(f"{defence.roller_name} made that roll. Somebody else can oppose it.")
    return opponents
