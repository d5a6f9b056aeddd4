"""Text that attempts Markdown and mention injection, and checks on how it was rendered."""
import re
from itertools import count

from bot.rules import limits
from bot.rules.rulesets import RULESETS
from bot.sheets.sheet import Sheet, SheetBelief

UNRELATED_USER_ID = 123456789012345678

_LINE_PREFIXES = ("# ", "- ", "> ", "1. ", "שלום ", "-# ")
_INJECTIONS = f"@everyone <@{UNRELATED_USER_ID}> **b** ~~s~~ `c` [l](x) <i> سلام 👩‍🚀 %s {{0}}"
_MARKUP_PATTERN = re.compile(
    rf"@everyone|<@{UNRELATED_USER_ID}>|\*\*b\*\*|~~s~~|`c`|\[l\]|<i>|\|\|"
    r"|^\u2068?(#|-|-#|>|1\.) n\d",
    re.MULTILINE,
)
_serial_numbers = count()


def generate_text(limit):
    """Return a unique string of `limit.max_length` code points, which escaping nearly doubles."""
    number = next(_serial_numbers)
    prefix = f"{_LINE_PREFIXES[number % len(_LINE_PREFIXES)]}n{number}n {_INJECTIONS}"
    return (prefix + "*||🖖_" * limit.max_length)[: limit.max_length - 1] + "\\"


def generate_texts(limit, text_count):
    return [generate_text(limit) for _ in range(text_count)]


def generate_sheet(ruleset_key, *, has_full_lists):
    ruleset = RULESETS[ruleset_key]
    stats = ruleset.belief_stats or [None] * limits.MAX_BELIEFS
    return Sheet(
        name=generate_text(limits.NAME),
        ruleset_key=ruleset_key,
        ratings=dict.fromkeys(ruleset.stat_names, 7),
        beliefs=[SheetBelief(text=generate_text(limits.BELIEF_TEXT), stat=stat) for stat in stats],
        focuses=generate_texts(limits.FOCUS, limits.MAX_FOCUSES if has_full_lists else 1),
        talents=generate_texts(limits.TALENT, limits.MAX_TALENTS if has_full_lists else 1),
        traits=generate_texts(limits.TRAIT, limits.MAX_TRAITS),
    )


def list_sheet_texts(sheet):
    belief_texts = (belief.text for belief in sheet.beliefs)
    return [sheet.name, *belief_texts, *sheet.focuses, *sheet.talents, *sheet.traits]


def find_unescaped_markup(markdown):
    return [match[0] for match in _MARKUP_PATTERN.finditer(re.sub(r"\\\W|\\_", "·", markdown))]


def assert_no_injection(discord):
    """Assert that no message mentions an unrelated user or is formatted by user text."""
    for message in discord.messages.values():
        assert not message.notified_mentions & {UNRELATED_USER_ID, "everyone"}
        assert not find_unescaped_markup(message.text), message.text
        assert "went wrong" not in message.text


async def iterate_pages(member, response, next_label="Next page"):
    yield response
    while next_label in response.button_labels:
        response = await member.click_button(response, next_label)
        yield response


async def read_pages(member, response, next_label="Next page"):
    pages = iterate_pages(member, response, next_label)
    return "\n".join([page.rendered_text async for page in pages])


def find_missing_texts(expected_texts, rendered_text):
    return [text for text in expected_texts if text not in rendered_text]
