"""The supported games. To add one, define its Ruleset in a module here and list it in RULESETS."""
from bot.models import Character, Mission, Roll
from bot.rules.rulesets.dune import DUNE
from bot.rules.rulesets.schema import Ruleset
from bot.rules.rulesets.sta import STA

RULESETS = {ruleset.key: ruleset for ruleset in (STA, DUNE)}
DEFAULT_RULESET = STA


def get_ruleset(model: Character | Mission | Roll) -> Ruleset:
    return RULESETS[model.ruleset_key]


def get_ruleset_or_default(mission: Mission | None) -> Ruleset:
    return get_ruleset(mission) if mission else DEFAULT_RULESET
