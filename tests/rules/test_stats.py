"""Parsing a pair of stats into a target number."""
import pytest

from bot.rules.rulesets import DUNE, STA
from bot.rules.stats import parse_target, requires_sheet
from tests.rules.helpers import expect_rule_error


def test_rulesets_define_their_stats():
    assert [" ".join(group.names) for ruleset in (STA, DUNE) for group in ruleset.stat_groups] == [
        "Control Daring Fitness Insight Presence Reason",
        "Command Conn Engineering Security Medicine Science",
        "Duty Faith Justice Power Truth",
        "Battle Communicate Discipline Move Understand",
    ]


@pytest.mark.parametrize(
    "expression",
    [
        *("Control + Security", "Security + Control", "control sec", " CONTROL+SEC ", "con sec"),
        *("control, security", "control and security", "Control/Security", "control\u00a0sec"),
        *("Control + Security (target 14)", "10+4", "4 + 10", "control+4", "sec 10", "4 control"),
    ],
)
def test_sta_target_adds_attribute_and_department(ilsa, expression):
    plain_target, focus_target = (
        parse_target(STA, expression, ilsa.character, has_focus) for has_focus in (False, True)
    )
    assert (
        plain_target.number,
        plain_target.critical_threshold,
        focus_target.critical_threshold,
        plain_target.stat,
    ) == (14, 1, 4, None)


@pytest.mark.parametrize(
    "expression", ["Duty + Battle", "battle duty", "duty+6", "6 duty", "du bat"]
)
def test_dune_target_adds_drive_and_skill(sefa, expression):
    target = parse_target(DUNE, expression, sefa.character, has_focus=True)
    assert (target.number, target.critical_threshold, target.stat) == (14, 6, "Duty")


def test_dune_numeric_expression_is_parsed_as_drive_then_skill():
    assert [
        parse_target(DUNE, expression, None, True).critical_threshold
        for expression in ("4+8", "8+4")
    ] == [8, 4]


@pytest.mark.parametrize("expression", ["8+6", "8 battle"])
def test_dune_character_must_name_drive(sefa, expression):
    with expect_rule_error("Every test uses one Drive"):
        parse_target(DUNE, expression, sefa.character, False)


@pytest.mark.parametrize(
    "expression",
    ["", "14", "control", "control daring", "conn sec", "duty battle", "1+2+3", "-1+4", "9" * 5000],
)
def test_invalid_expression_error_includes_example(ilsa, expression):
    with expect_rule_error("such as Control . Command"):
        parse_target(STA, expression, ilsa.character, False)


def test_ambiguous_expression_error_lists_candidates(ilsa):
    with expect_rule_error("Control . Security or Control . Science"):
        parse_target(STA, "control s", ilsa.character, False)


def test_rating_is_limited_to_twenty():
    assert parse_target(STA, "20+0", None, True).number == 20
    with expect_rule_error("0 to 20"):
        parse_target(STA, "21+0", None, False)


def test_missing_rating_or_sheet_error_names_cause(ilsa):
    with expect_rule_error("Ilsa has no Medicine"):
        parse_target(STA, "control med", ilsa.character, False)
    with expect_rule_error("no sheet"):
        parse_target(STA, "control 4", None, False)


@pytest.mark.parametrize(
    "ruleset, expression, expected_label",
    [
        (DUNE, "Duty 6 + Battle 4", "Duty + Battle"),
        (DUNE, "battle 4 duty 6", "Duty + Battle"),
        (DUNE, "Duty 6 + 4", "Duty + 4"),
        (DUNE, "6 + Battle 4", "6 + Battle"),
        (DUNE, "duty 6 + d 4", "Duty + Discipline"),
        (STA, "control 6 + con 4", "Control + Conn"),
    ],
)
def test_rated_operands_require_no_sheet(ruleset, expression, expected_label):
    target = parse_target(ruleset, expression, None, has_focus=True)
    assert (target.label, target.number, target.critical_threshold) == (expected_label, 10, 4)
    assert not requires_sheet(expression)


def test_rated_operand_overrides_only_npc_rating(ilsa, raider):
    assert parse_target(STA, "control 12 + sec", raider.character, False).number == 16
    assert parse_target(STA, "control 10 + sec", ilsa.character, False).number == 14
    with expect_rule_error("Ilsa's Control is 10"):
        parse_target(STA, "control 12 + sec", ilsa.character, False)
    with expect_rule_error("0 to 20"):
        parse_target(STA, "control 21 + sec", raider.character, False)
