"""A mission's lifecycle: its GMs, Directives and end."""
from bot.models import Belief, GameMaster, Mission, ParticipantStatus, UserText
from bot.models.scenes import list_open_scenes
from bot.rules import limits, permissions, requests
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.text import contains_text


def add_gm(mission: Mission, user_id: int) -> None:
    if permissions.is_gm(mission, user_id):
        raise RuleError("They are already a GM here. To remove them, set remove to True.")
    if len(mission.game_masters) >= limits.MAX_GMS:
        raise RuleError(f"There are already {limits.MAX_GMS} GMs. Remove one first.")
    mission.game_masters.append(GameMaster(user_id=user_id))


def remove_gm(mission: Mission, user_id: int) -> None:
    if not permissions.is_gm(mission, user_id):
        raise RuleError("They are not a GM here. /mission status shows who is.")
    if len(mission.game_masters) == 1:
        mission_noun = get_ruleset(mission).mission_noun
        raise RuleError(f"Every {mission_noun} keeps a GM. Name another first.")
    mission.game_masters = [gm for gm in mission.game_masters if gm.user_id != user_id]


def add_directive(mission: Mission, kind: str, text: UserText) -> Belief:
    directive = Belief(kind=get_ruleset(mission).get_belief_kind(kind).name, text=text)
    if contains_text((existing_directive.text for existing_directive in mission.directives), text):
        raise RuleError(f"“{text}” is already a Directive. Give it once.")
    if len(mission.directives) >= limits.MAX_DIRECTIVES:
        raise RuleError(
            f"There are already {limits.MAX_DIRECTIVES} Directives. "
            "Make room with /directive remove."
        )
    mission.directives.append(directive)
    return directive


def remove_directive(mission: Mission, directive: Belief) -> None:
    requests.expire_dilemmas(directive)
    mission.directives.remove(directive)


def end_mission(mission: Mission) -> None:
    permissions.require_running_mission(mission)
    requests.expire_requests(mission)
    for participant in mission.participants:
        is_crew = participant.status is ParticipantStatus.CREW
        participant.status = ParticipantStatus.FINISHED if is_crew else ParticipantStatus.LEFT
        participant.departure_sheet = None
    for scene in list_open_scenes(mission):
        scene.is_open = False
    for channel in mission.channels:
        channel.is_active = False
    mission.is_running, mission.vacated_seats = False, ()
