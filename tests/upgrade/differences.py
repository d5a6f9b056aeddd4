"""The intended differences between the first release's recorded responses and the current ones."""
import re
from typing import NamedTuple


class TextDifference(NamedTuple):
    """A `re.sub` on every recorded string."""

    name: str
    pattern: str
    replacement: str


class SubmitDifference(NamedTuple):
    """Another response to the modal that `custom_id` opens."""

    name: str
    custom_id: str
    expected_response: dict
    # A step to run next, so that later steps start from the recorded state.
    next_step: dict | None = None


def _create_remote_edit_difference(custom_id, character_name):
    text = (
        f"{character_name}'s sheet is edited. Focus in: “New focus”. "
        "The table is at <#900000000000000100>."
    )
    return SubmitDifference(
        "An edit of a participant's sheet is posted in the mission's channel",
        custom_id,
        {"text": text, "ephemeral": True, "buttons": []},
    )


_NPC_BELIEF_PATTERN = "(?<=“)(Gq greed|Gq all is mine)(?=”)"
_LOG_LINE_PREFIX = "- 2022-08-08 23:06 UTC · "
_INVERTED_SHEET_CHANGES = {
    "In: “Aq added by edit”.": "Out: “Aq added by edit”.",
    "Score 3 → 4.": "Power 4 → 3.",
    "Power 4 → none. Out: “Aq the desert”. In: “Aq the desert provides”.": (
        "Power none → 4. Out: “Aq the desert provides”. In: “Aq the desert”."
    ),
    "Power none → 3.": "Power 3 → none.",
    "Score none → 4.": "Faith 4 → none.",
    "Score 7 → 7. Statement: “Bq count twice”. Was “Bq keep count”.": (
        "Justice 7 → 7. Justice: “Bq count twice” → “Bq keep count”."
    ),
    "Statement: “Bq truth costs”.": "Truth: Remove “Bq truth costs”.",
}

EXPORT_DIFFERENCES = [
    TextDifference("An NPC's belief is hidden from other users", _NPC_BELIEF_PATTERN, "[private]")
]
# These do not apply to a GM's ephemeral responses.
PUBLIC_TEXT_DIFFERENCES = [
    TextDifference(
        "An NPC's belief is hidden from other users", _NPC_BELIEF_PATTERN, r"\\[private\\]"
    )
]
TEXT_DIFFERENCES = [
    *(
        TextDifference(
            "An undo shows the sheet changes that it applies",
            rf"(Undone: .* is (?:set|edited)\.) {re.escape(recorded_text)}",
            rf"\1 Changed back: {expected_text}",
        )
        for recorded_text, expected_text in _INVERTED_SHEET_CHANGES.items()
    ),
    TextDifference(
        "An undo of a player's own leave is an invitation",
        r"Undone: (Bq Émigré 🚀) leaves “.*”\.",
        r"<@900000000000001003> Only their player can bring \1 back, so the GM invites them to "
        "join. /undo now reaches the action before.",
    ),
    TextDifference(
        "A blocked undo names what has changed",
        "(?<=joins the crew.” cannot be undone: )the table",
        "Threat",
    ),
    TextDifference(
        "An answer applies to the next test on its Drive",
        r"the next roll or assist in this scene\. (?=(\w+) waits until this is answered\.)",
        r"the next one on \1, not a roll already made.\n",
    ),
    TextDifference(
        "A veto names the refund that exceeded the maximum",
        r"(Special Technique\nVetoed\. Its effect is taken back), and its cost returned\.",
        r"\1.\n1 Determination is not returned: it would go over the limit.",
    ),
    TextDifference(
        "An answered dilemma names its test",
        r"(the last use of (\w+) until it is recovered\.)(?=\n\nDetermination)",
        r"\1\nThe test at hand is the next one on \2, not a roll already made.",
    ),
    TextDifference(
        "The log has every sheet edit, and a join request before its approval",
        rf"{_LOG_LINE_PREFIX}\*\*Aq ann\*\*: (?=Newcomer joins)",
        f"{_LOG_LINE_PREFIX}**Aq ann**: Aq Ilsa's sheet is edited. Focus in: “New focus”.\n"
        f"{_LOG_LINE_PREFIX}**Bq 100% ben**: Bq Tovan %d's sheet is edited. "
        "Focus in: “New focus”.\n"
        f"{_LOG_LINE_PREFIX}**Aq ann**: Newcomer asks to join the crew.\n"
        rf"{_LOG_LINE_PREFIX}**Gq \\*gm\\***: ",
    ),
]
# A roll has no buttons once its scene has ended, and no Re-roll once it has had all of them.
REMOVED_BUTTONS = {
    "Re-roll=reroll:5",
    "Re-roll=reroll:4",
    "Re-roll=reroll:21",
    "Assist=assist:21",
    "Difficulty=difficulty:21",
    "Veto=veto-roll:21",
}
# By custom id: the error that replaces a modal.
CLICK_ERRORS = {
    # In Dune, a free re-roll takes no die that was already re-rolled.
    "reroll:19": "This roll has had all its re-rolls. The result stands."
}
SUBMIT_DIFFERENCES = [
    _create_remote_edit_difference("details:1", "Aq Ilsa"),
    _create_remote_edit_difference("details:2", "Bq Tovan %d"),
    SubmitDifference(
        "A player's second character needs approval",
        "create:sta:0:3",
        {
            "text": "<@900000000000001000> <@900000000000001001> Newcomer asks to join the crew.\n"
            "Newcomer\nThis player has already brought a character.\n\n"
            "**Values**\n• “New value”\n\n"
            "**Attributes**\nControl 10, Daring 11, Fitness 8, Insight 9, Presence 10, Reason 8\n\n"
            "**Departments**\nCommand 3, Conn 2, Engineering 1, Security 4, Medicine 2, Science 4",
            "ephemeral": False,
            "buttons": ["Approve=approve:1:9", "Decline=decline:1:9", "Withdraw=withdraw:1:9"],
        },
        next_step={"channel": "bridge", "member": "gm", "custom_id": "approve:1:9"},
    ),
]


def find_submit_difference(step):
    for difference in SUBMIT_DIFFERENCES:
        if "modal_values" in step and step.get("custom_id") == difference.custom_id:
            return difference
    return None


def get_expected_response(step, key):
    """Return the recorded response `step[key]` with the intended differences applied."""
    if key == "expected_after_submit" and (difference := find_submit_difference(step)):
        return difference.expected_response
    if error_text := CLICK_ERRORS.get(step.get("custom_id")):
        return {"text": error_text, "ephemeral": True, "buttons": []}
    response = apply_text_differences(step[key], TEXT_DIFFERENCES)
    if "buttons" in response:
        response["buttons"] = [item for item in response["buttons"] if item not in REMOVED_BUTTONS]
    if step["member"] == "gm" and response.get("ephemeral", True):
        return response
    return apply_text_differences(response, PUBLIC_TEXT_DIFFERENCES)


def apply_text_differences(data, differences):
    """Return a copy of the JSON `data` with `differences` applied to each string value."""
    if isinstance(data, dict):
        return {key: apply_text_differences(value, differences) for key, value in data.items()}
    if isinstance(data, list):
        return [apply_text_differences(item, differences) for item in data]
    if isinstance(data, str):
        for difference in differences:
            data = re.sub(difference.pattern, difference.replacement, data)
    return data


def remove_added_options(response, expected_response):
    """A modal may gain fields and options. It must retain the expected ones and defaults."""
    if "fields" not in response or "fields" not in expected_response:
        return response
    expected_fields = expected_response["fields"]
    fields = {
        label: [default, [option for option in options if option in expected_fields[label][1]]]
        for label, (default, options) in response["fields"].items()
        if label in expected_fields
    }
    return {**response, "fields": fields}


def remove_added_buttons(response, expected_response):
    """A response may gain buttons. It must retain the expected ones, in their order."""
    if "buttons" not in response:
        return response
    expected_buttons = expected_response.get("buttons", ())
    buttons = [button for button in response["buttons"] if button in expected_buttons]
    return {**response, "buttons": buttons}
