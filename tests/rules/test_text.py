"""Cleaning and validating text, and resolving a query to one candidate."""
import pytest

from bot.rules import limits
from bot.rules.matching import Option, create_plain_option, resolve_query
from bot.rules.text import clean_text, validate_text
from tests.rules.helpers import expect_rule_error

VALUES = ["I don't run", "I don't run twice", "Élan above all", "Measure twice"]


def resolve_value(text, candidates=VALUES):
    return resolve_query(text, candidates, create_plain_option, "Value")


@pytest.mark.parametrize(
    "text, expected",
    [
        ("  two\t words\r\n", "two words"),
        ("\ufeffzero\u200bwidth\x00", "zerowidth"),
        ("E\u0301lan\u00a0vital", "Élan vital"),
        ("\u202eforwards", "forwards"),
        ("👩\u200d🚀 שלום", "👩\u200d🚀 שלום"),
    ],
)
def test_clean_text_removes_only_invisible_characters(text, expected):
    assert clean_text(text) == expected


@pytest.mark.parametrize(
    "limit, max_length",
    [
        (limits.NAME, 80),
        (limits.TITLE, 100),
        (limits.BELIEF_TEXT, 200),
        (limits.TRAIT, 200),
        (limits.SITUATION, 500),
    ],
)
def test_overlong_text_is_rejected(limit, max_length):
    assert validate_text(f" {'x' * max_length} ", limit) == "x" * max_length
    with expect_rule_error(f"Shorten it to {max_length}"):
        validate_text("x" * (max_length + 1), limit)


def test_blank_text_is_rejected_if_required():
    assert validate_text(" \u200b", limits.REASON, is_required=False) == ""
    with expect_rule_error("reason is empty"):
        validate_text(" \u200b", limits.REASON)


@pytest.mark.parametrize(
    "text, expected_index", [("measure", 3), ("éLAN", 2), ("run  twice", 1), ("i don’t run", 0)]
)
def test_query_matches_exact_text_or_unique_substring(text, expected_index):
    assert resolve_value(text) == VALUES[expected_index]


def test_ambiguous_query_error_lists_matches():
    with expect_rule_error("could be “I don't run twice” or “Measure twice”"):
        resolve_value("twice")


@pytest.mark.parametrize("text", ["glory", " "])
def test_unmatched_query_error_lists_candidates(text):
    with expect_rule_error("No Value matches.*Measure twice"):
        resolve_value(text)
    with expect_rule_error("none to choose from"):
        resolve_value(text, [])


def test_candidate_list_is_truncated():
    with expect_rule_error("“Order 9” or others"):
        resolve_value("order", [f"Order {number}" for number in range(30)])


def test_option_value_distinguishes_equal_labels():
    assert (
        resolve_query(
            "id:2", [1, 2], lambda row_id: Option("Ilsa", f"id:{row_id}", ["Ilsa"]), "character"
        )
        == 2
    )
