"""Parsing modal fields: equivalent inputs produce equal sheets, and errors name the line."""
import pytest

from bot.rules.errors import RuleError
from bot.rules.rulesets import RULESETS
from bot.sheets.fields import BELIEFS_KEY, FieldValue, apply_fields, format_fields, get_field_labels
from bot.sheets.sheet import Sheet, SheetBelief
from tools.sample_data import DISTRESS_CALL_VALUE, DUTY_STATEMENT, FAITH_STATEMENT, PROMISE_VALUE

# {0} and {1} are stat names.
RATING_TEMPLATES = [
    "{0} 10, {1} 9",
    "{0} 10; {1} 9;",
    "{0} 10\n{1} 9",
    "\r\n{0} 10\r\n\r\n  \r\n{1} 9\r\n",
    "{0}: 10, {1}: 9",
    "{0}=10,{1} = 9",
    "10 {0}, 9 {1}",
    "10 {0}; {1}: 9",
    "{0}\xa010,\xa0{1}\u202f9",
    "{0}\t10\n{1}\t9",
    "• {0} 10\n- {1} 9",
    "1. {0} 10\n2) {1} 9",
    "{0} - 10 / {1} (9)",
    "{0} 10 and {1} 9",
    "{heading}:\n{0} 10, {1} 9",
]
# {0} and {1} are beliefs.
LIST_TEMPLATES = [
    "{0}\n{1}",
    "\r\n{0}\r\n\r\n{1}\r\n",
    "- {0}\n* {1}",
    "•{0}\n–\xa0{1}",
    "-{0}\n*{1}",
    "1. {0}\n2) {1}",
    "1 - {0}\n2: {1}",
    '"{0}"\n“{1}”',
    "'{0}'\n‘{1}’",
    "1. “{0}”,\n2. «{1}».",
    "\xa0{0}\xa0\n\u200b{1}",
]


def parse_field(ruleset_key, label, text):
    """Apply `text`, as the field with `label`, to an empty sheet."""
    keys_by_label = {label: key for key, label in get_field_labels(RULESETS[ruleset_key]).items()}
    sheet = Sheet(name="Someone", ruleset_key=ruleset_key)
    return apply_fields(sheet, {keys_by_label[label]: FieldValue(text)})


@pytest.mark.parametrize(
    "ruleset_key, expected_labels",
    [
        ("sta", {"beliefs": "Values", "ratings_0": "Attributes", "ratings_1": "Departments"}),
        ("dune", {"beliefs": "Drives", "ratings_1": "Skills"}),
    ],
)
def test_field_keys_are_stable(ruleset_key, expected_labels):
    shared_labels = dict(name="Name", focuses="Focuses", talents="Talents", traits="Traits")
    labels = get_field_labels(RULESETS[ruleset_key])
    assert labels == shared_labels | expected_labels
    assert list(format_fields(Sheet(name="Someone", ruleset_key=ruleset_key))) == list(labels)


@pytest.mark.parametrize(
    "ruleset_key, label, first_stat, second_stat",
    [
        ("sta", "Attributes", "Control", "Daring"),
        ("sta", "Departments", "Conn", "Security"),
        ("dune", "Skills", "Battle", "Discipline"),
        ("dune", "Drives", "Duty", "Faith"),
    ],
)
@pytest.mark.parametrize("format_stat", [str, str.upper, str.lower, lambda stat: stat[:3]])
def test_ratings_field_accepts_equivalent_formats(
    ruleset_key, label, first_stat, second_stat, format_stat
):
    for template in RATING_TEMPLATES:
        text = template.format(format_stat(first_stat), format_stat(second_stat), heading=label)
        sheet = parse_field(ruleset_key, label, text)
        assert (sheet.ratings, sheet.beliefs) == ({first_stat: 10, second_stat: 9}, ()), text


@pytest.mark.parametrize("heading", ["Disciplines: ", "DISCIPLINES\n", "disciplines - "])
def test_departments_field_accepts_disciplines_heading(heading):
    assert parse_field("sta", "Departments", f"{heading}Command 3").ratings == {"Command": 3}


@pytest.mark.parametrize("template", [*LIST_TEMPLATES, "Values:\n{0}\n{1}"])
def test_values_field_accepts_equivalent_formats(template):
    sheet = parse_field("sta", "Values", template.format(DISTRESS_CALL_VALUE, PROMISE_VALUE))
    assert sheet.beliefs == (SheetBelief(text=DISTRESS_CALL_VALUE), SheetBelief(text=PROMISE_VALUE))


@pytest.mark.parametrize(
    "template",
    [
        *(template.format("Duty 8: {0}", "Faith 7: {1}") for template in LIST_TEMPLATES),
        "DUTY: 8: {0}\nfaith=7: {1}",
        "8 Duty: {0}; 7 Faith: {1}",
        "d 8 - {0}, fai 7 – {1}",
        "Duty 8-{0}\nFaith (7) {1}",
        'Duty 8 "{0}", Faith: 7 “{1}”',
        "Duty 8. {0} | Faith 7: {1}",
        "Duty 8: • {0}\nFaith 7, {1}",
        "Duty\xa08:\xa0{0}\nFaith 7:{1}",
    ],
)
def test_drives_field_accepts_equivalent_formats(template):
    sheet = parse_field("dune", "Drives", template.format(DUTY_STATEMENT, FAITH_STATEMENT))
    assert sheet.ratings == {"Duty": 8, "Faith": 7}
    assert [(belief.stat, belief.text) for belief in sheet.beliefs] == [
        ("Duty", DUTY_STATEMENT),
        ("Faith", FAITH_STATEMENT),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Café first, then work: rule 1; no excuses 🖖",
        "3.14 is close enough",
        "1701 is home",
        "7: a lucky number",
        "-40 is only weather",
        "“Yes” means “not yet”",
        "'Tis the crew's ship",
        "Three oaths, 1 truth",
    ],
)
def test_beliefs_field_preserves_text_resembling_markers(text):
    assert parse_field("sta", "Values", text).beliefs == (SheetBelief(text=text),)
    dune_sheet = parse_field("dune", "Drives", f"Duty 8: {text}")
    assert (dune_sheet.ratings, dune_sheet.beliefs[0].text) == ({"Duty": 8}, text)


@pytest.mark.parametrize(
    "ruleset_key, label, line, error_pattern",
    [
        ("sta", "Departments", "Co 3", "could be Command or Conn"),
        ("sta", "Departments", "Control 3", "is no department"),
        ("sta", "Attributes", "Control", "one number"),
        ("sta", "Attributes", "10 9 8", "one number"),
        ("sta", "Attributes", "Control 10 9 Daring", "one number"),
        ("sta", "Attributes", "Control 10, control 9", "two different ratings"),
        ("sta", "Attributes", "Control -1", "not a rating"),
        ("sta", "Attributes", "Control 9.5", "not a rating"),
        ("sta", "Attributes", "Control 21", "0 to 20"),
        ("sta", "Values", f'"{DISTRESS_CALL_VALUE}", "{PROMISE_VALUE}"', "a line of its own"),
        ("dune", "Drives", DUTY_STATEMENT, "is no Drive"),
        ("dune", "Drives", "Truth hurts", "score first"),
        ("dune", "Drives", "Duty: 3 debts to pay", "score first"),
        ("dune", "Drives", "Duty: 10,000 spears", "score first"),
        ("dune", "Drives", f"Duty 8 {DUTY_STATEMENT}, Faith 7 {FAITH_STATEMENT}", "score first"),
        ("dune", "Drives", "Duty 8, Duty 7", "twice"),
        ("dune", "Drives", "8", "Start with the Drive"),
    ],
)
def test_parse_error_names_field_and_line(ruleset_key, label, line, error_pattern):
    with pytest.raises(RuleError, match=f"{label}, line 3 .*{line[:10]}.*{error_pattern}"):
        parse_field(ruleset_key, label, f"\n\n{line}")


def test_drives_field_treats_quoted_rating_as_text():
    sheet = parse_field("dune", "Drives", "Duty 8: “I serve, Faith 7”, Truth 6")
    assert sheet.ratings == {"Duty": 8, "Truth": 6}
    assert sheet.beliefs == (SheetBelief(text="I serve, Faith 7", stat="Duty"),)


def test_drives_field_accepts_max_length_line():
    assert parse_field("dune", "Drives", "d1," * 1333).ratings == {"Duty": 1}


@pytest.mark.parametrize(
    "text",
    ["Salvage, Law (trade, war)", "“Salvage”; “Law (trade, war)”", "- Salvage\n- Law (trade, war)"],
)
def test_focuses_field_splits_at_newlines_or_separators(text):
    assert parse_field("sta", "Focuses", text).focuses == ("Salvage", "Law (trade, war)")


@pytest.mark.parametrize("text", ["1. Be kind", "“Quoted”", "Values: I have some"])
def test_prefilled_line_is_preserved_verbatim(text):
    sheet = Sheet(name="Someone", ruleset_key="sta", beliefs=[SheetBelief(text=text)])
    value = FieldValue(f"{format_fields(sheet)[BELIEFS_KEY]}\n{DISTRESS_CALL_VALUE}")
    edited_sheet = apply_fields(sheet, {BELIEFS_KEY: value})
    assert [belief.text for belief in edited_sheet.beliefs] == [text, DISTRESS_CALL_VALUE]
