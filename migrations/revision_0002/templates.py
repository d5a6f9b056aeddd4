"""Parsing the sentence templates of revision 0001 into event types and payload fields.

In a template each %s is a placeholder for one user input. A pattern's group names are payload field
names. A numeric suffix distinguishes alternatives of one field.
"""
import re
from functools import lru_cache
from typing import Mapping, NamedTuple

UNDO_PREFIX = "Undone: "

_NAME = "(?P<character_name>%s)"
_CHANGE = r"(?P<direction>gains|loses) (?P<change>\d+)"
_REASON = "(?: Reason: (?P<reason>%s))?"
_CLOSED = "(?P<status>is declined|is withdrawn|has lapsed)"
_BELIEF = r"the (?:(?P<stat>\w+) )?(?P<belief_kind>\w+) “(?P<belief_text>%s)”"
_RESULT = (
    r"(?P<roller_name>%s) rolls (?P<result_label>.+?) \((?P<faces>[\d, ]+)\): "
    r"(?P<success_count>\d+) success(?:es)?(?:, (?:pass|fail) at Difficulty (?P<difficulty>\d+))?"
    r"(?:, \d+ (?P<pool>Momentum|Threat))?(?:, (?P<complication_count>\d+) complications?)?\."
)
_PATTERNS = [
    ("mission_started", r"The \w+ “(?P<title>%s)” begins\."),
    ("mission_ended", r"The \w+ “(?P<title>%s)” is over\."),
    ("character_joined", rf"{_NAME} joins the \w+\."),
    ("character_left", rf"{_NAME} leaves “(?P<mission_title>%s)”\."),
    (
        "game_master_changed",
        r"(?P<user_name>%s) is (?P<is_removed>now|no longer) a GM of “(?P<mission_title>%s)”\.",
    ),
    ("directive_added", r"New (?P<kind>\w+): “(?P<text>%s)”\."),
    ("directive_removed", r"The (?P<kind>\w+) “(?P<text>%s)” is lifted\."),
    ("scene_ended", r"Scene (?P<scene_number>\d+) ends, and scene \d+ begins\."),
    ("conflict_changed", r"(?:A|The) conflict (?P<is_active>begins|is over)\."),
    (
        "trait_added",
        rf"(?:The scene|{_NAME}) gains the (?P<is_lasting>lasting trait|trait) “(?P<text>%s)”\.",
    ),
    ("trait_removed", rf"(?:The scene|{_NAME}) loses the trait “(?P<text>%s)”\."),
    ("determination_corrected", rf"{_NAME} {_CHANGE} Determination\.{_REASON}"),
    (
        "momentum_changed",
        rf"The pool {_CHANGE} Momentum\.(?: (?P<overflow>\d+) did not fit: spend now or lose\.)?"
        + _REASON,
    ),
    ("threat_changed", rf"The GM {_CHANGE} Threat\.{_REASON}"),
    ("character_created", rf"{_NAME} is created\."),
    ("character_deleted", rf"{_NAME} is deleted\."),
    (
        "sheet_edited",
        rf"{_NAME}'s sheet is edited\.(?P<rating_changes>(?: \w+ \w+ → \w+\.)*)"
        r"(?P<removed_beliefs>(?: Out: “%s”\.)*)(?P<added_beliefs>(?: In: “%s”\.)*)",
    ),
    ("belief_added", rf"{_NAME} gains the (?P<kind>\w+) “(?P<text>%s)”\."),
    ("belief_removed", rf"{_NAME} loses the (?P<kind>\w+) “(?P<text>%s)”\."),
    ("belief_rewritten", rf"{_NAME}'s “(?P<old_text>%s)” is rewritten as “(?P<new_text>%s)”\."),
    (
        "drive_set",
        rf"{_NAME}'s (?P<stat>\w+) is set\.(?: Score (?P<rating_change>\w+ → \w+)\.)?"
        r"(?: Statement: “(?P<statement>%s)”\.)?(?: Was “(?P<old_statement>%s)”\.)?",
    ),
    (
        "recovery_updated",
        rf"{_NAME} (?P<status>asks to recover|recovers) (?P<stat>\w+)\."
        r"(?: \w+ drops by 1, and (?P<raised_stat>\w+) rises by 1\.)?"
        r"(?: New statement for (?P<statement_stat>\w+): “(?P<statement>%s)”\.)?",
    ),
    ("recovery_updated", rf"{_NAME}'s request to recover (?P<stat>\w+) {_CLOSED}\."),
    ("dilemma_updated", rf"{_NAME}'s dilemma on {_BELIEF} {_CLOSED}\."),
    (
        "dilemma_updated",
        rf"{_NAME} (?:(?P<status>suggests a dilemma on|faces a dilemma over)"
        rf"|(?P<choice>complies with|challenges|refuses the point offered for)) {_BELIEF}\."
        r"(?: Complication: “(?P<complication>%s)”\.)?(?: Situation: (?P<situation>%s))?",
    ),
    ("complication_named", rf"{_NAME}'s complication is “(?P<complication>%s)”\."),
    (
        "roll_made",
        rf"{_RESULT}(?: One die set by “(?P<belief_text>%s)”\.)?(?: Task: (?P<task>%s))?",
    ),
    (
        "dice_rerolled",
        r"(?P<dice_count>\d+) dic?e re-rolled "
        rf"(?:with “(?P<belief_text>%s)”|free, with (?P<talent>%s))\. {_RESULT}",
    ),
    (
        "roll_assisted",
        r"(?P<assistant_name>%s) assists with (?P<stats_label>.+?), "
        rf"and rolls (?P<face>\d+)\. {_RESULT}",
    ),
    ("difficulty_set", rf"The GM sets the Difficulty\. {_RESULT}"),
    ("roll_vetoed", r"The GM vetoes (?P<roller_name>%s)'s roll of (?P<stats_label>.+)\."),
    (
        "determination_spent",
        rf"{_NAME} uses (?P<effect>[\w -]+)(?:, by “(?P<belief_text>%s)”)?\."
        r"(?: Loses the trait “(?P<removed_trait>%s)”\.)?(?: Acts again at once\.)?"
        r"(?: (?:Has the talent|Talent:|Has the trait) “(?P<detail>%s)”"
        r"(?: until the scene ends)?\.| (?P<detail_2>%s))?",
    ),
    ("spend_vetoed", rf"The GM vetoes {_NAME}'s (?P<effect>[\w -]+)\."),
    ("settings_changed", r"The settings are changed\."),
    ("undo_skipped", r"One action stands, and /undo now reaches the one before it\."),
]


class ParsedTemplate(NamedTuple):
    event_type: str
    # The fields whose values are literals in the template.
    literal_fields: Mapping[str, str]
    # The field name of each %s, in order.
    text_field_names: tuple[str, ...]


@lru_cache(maxsize=10_000)
def parse_template(template: str) -> ParsedTemplate:
    for event_type, pattern in _PATTERNS:
        if match := re.fullmatch(pattern, template):
            groups = {name: value for name, value in match.groupdict().items() if value}
            return ParsedTemplate(
                event_type,
                {name: value for name, value in groups.items() if "%s" not in value},
                tuple(
                    re.sub(r"_\d$", "", name)
                    for name in sorted(groups, key=match.start)
                    for _ in range(groups[name].count("%s"))
                ),
            )
    raise ValueError(f"journal template {template!r} matches no event type")
