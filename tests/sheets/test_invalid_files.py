"""Importing an invalid file raises a RuleError that names the cause."""
import gzip
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.limits import MAX_FILE_BYTES
from bot.sheets import decoding, json_events
from bot.sheets.files import parse_import, serialize_export
from bot.sheets.sheet import validate_sheet
from tests.sheets.samples import (
    EXPORT_SAMPLE_NAME,
    SAMPLE_NAMES,
    encode_json,
    parse_sample,
    read_sample,
)

EXPORT_DATA = read_sample(EXPORT_SAMPLE_NAME)
HISTORY_ENTRY = {"event": "complied", "belief": "Value", "wording": "Be kind"}
EDGE_CASE_VALUES = [
    *(None, True, -1, 10**30, 1.5, float("nan")),
    *("", "x" * 999, "\0\ud800", [], [[1]], {}),
]
MAX_ERROR_MESSAGE_BYTES = 400
COMBINING_MARKS = "\u0301\u0316" * 80_000


def build_export(version=1, **character_overrides):
    document = {**parse_sample(EXPORT_SAMPLE_NAME), "version": version}
    document["characters"][0].update(character_overrides)
    return encode_json(document)


def build_actor(**overrides):
    return encode_json({**parse_sample("foundry-10"), **overrides})


def iterate_key_paths(container, parent_path=()):
    """Yield the key path of every value nested in the dict or list `container`."""
    for key in container if isinstance(container, dict) else range(len(container)):
        yield (*parent_path, key)
        if isinstance(container[key], (dict, list)):
            yield from iterate_key_paths(container[key], (*parent_path, key))


# Maps a test id to a function that builds the file, and the expected error pattern.
INVALID_FILES = {
    "starship": (lambda: build_actor(type="starship"), "is a starship"),
    "Roll20": (lambda: encode_json({"schema_version": 3, "character": {"attribs": []}}), "Roll20"),
    "PDF": (lambda: b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "is a PDF"),
    "PNG": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
    "JPEG": (lambda: b"\xff\xd8\xff\xe0\0\x10JFIF", "is a picture"),
    "zip": (lambda: b"PK\x03\x04\x14\0", "zip archive"),
    "empty": (lambda: b"", "is empty"),
    "plain text": (lambda: b"Control 10, Daring 9", "is not JSON"),
    "unrelated JSON": (lambda: b"[1, 2]", "not a character"),
    "unsupported Foundry system": (
        lambda: build_actor(system={"traits": {"size": "med"}}),
        "not from Star Trek",
    ),
    "Windows-1252": (lambda: '{"name": "Zoë"}'.encode("cp1252"), "UTF-8"),
    "truncated": (lambda: EXPORT_DATA[:300], "cut short"),
    "truncated gzip": (lambda: gzip.compress(EXPORT_DATA)[:99], "cut short"),
    "syntax error": (lambda: b'{\n"a" 1}', "line 2, column 5"),
    "invalid escape": (lambda: b'{\n"a": "\\x"}', "broken at line 2\\."),
    "text after document": (lambda: b"{}\n{}", "broken at line 2\\."),
    "newer version": (lambda: build_export(version=2), "newer release"),
    "non-integer version": (lambda: build_export(version="one"), "damaged at version"),
    "oversized file": (lambda: EXPORT_DATA.ljust(MAX_FILE_BYTES + 1), "too large"),
    "excessive nesting": (lambda: b"[" * 100_000, "too deeply nested"),
    "oversized string": (lambda: gzip.compress(build_actor(img="A" * 9_000_000), 1), "too large"),
    "oversized string with emoji": (lambda: f'[1, "🖖{"a" * 3_000_000}"]'.encode(), "too large"),
    "excessive retained values": (lambda: build_actor(flags=[[[]] * 5000] * 20), "too large"),
    "number beyond float range": (lambda: build_export(npc=10**400), "damaged at npc"),
    "oversized number": (lambda: b"[" + b"7" * 10**4 + b"]", "too large"),
    "combining marks in name": (lambda: build_export(name="a" + COMBINING_MARKS), "name .* over"),
    "combining marks in game": (lambda: build_export(game=COMBINING_MARKS), "far too long"),
    "combining marks in Foundry item": (
        lambda: build_actor(items=[{"type": "focus", "name": COMBINING_MARKS}]),
        "far too long",
    ),
    "repeated key": (lambda: EXPORT_DATA.replace(b'"npc"', b'"name"'), "repeats “name”"),
    "oversized list": (lambda: build_export(talents=[0] * 1000), "limit is"),
    "oversized item list": (lambda: build_actor(items=[{"type": "focus"}] * 1000), "limit is"),
    "invalid history entries": (
        lambda: build_export(history=[0] * 1000),
        "damaged at history",
    ),
    "unknown key": (lambda: build_export(focusses=[]), "damaged at focusses"),
    "sheet field name as key": (lambda: build_export(is_npc=True), "damaged at is_npc: extra"),
    "unknown ruleset": (lambda: build_export(game="chess"), "not a game"),
    "stat of another ruleset": (lambda: build_export(ratings={"Duty": 8}), "does not belong"),
    "rating out of range": (lambda: build_export(ratings={"Control": 21}), "0 to 20"),
}


@pytest.mark.parametrize("build_file, error_pattern", INVALID_FILES.values(), ids=INVALID_FILES)
def test_import_reports_cause_of_invalid_file(build_file, error_pattern):
    with pytest.raises(RuleError, match=error_pattern):
        parse_import(build_file())


@pytest.mark.parametrize(
    "module, limit_name, limit, error_pattern",
    [
        (decoding, "MAX_DECOMPRESSED_BYTES", 1000, "too large: unpacked"),
        (json_events, "MAX_EVENT_COUNT", 100, "too large"),
        (limits, "MAX_HISTORY_ENTRIES", 99, "history would be too long"),
        (limits, "MAX_HISTORY_BYTES", 1000, "history would be too long"),
    ],
)
def test_import_enforces_limit(monkeypatch, module, limit_name, limit, error_pattern):
    data = gzip.compress(build_export(history=[HISTORY_ENTRY] * 100))
    assert len(parse_import(data).history) == 100
    monkeypatch.setattr(module, limit_name, limit)
    with pytest.raises(RuleError, match=error_pattern):
        parse_import(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_import_rejects_truncation_at_every_offset(encoding):
    data = EXPORT_DATA.decode().strip().encode(encoding)
    for offset in range(4, len(data)):
        with pytest.raises(RuleError, match="cut short"):
            parse_import(data[:offset])


@pytest.mark.parametrize("sample_name", SAMPLE_NAMES)
def test_import_of_mutated_file_returns_valid_sheet_or_short_error(sample_name):
    document = parse_sample(sample_name)
    if sample_name == EXPORT_SAMPLE_NAME:
        document["characters"][0]["history"] = [HISTORY_ENTRY]
    for *parent_path, key in iterate_key_paths(document):
        for value in EDGE_CASE_VALUES:
            mutated_document = deepcopy(document)
            reduce(getitem, parent_path, mutated_document)[key] = value
            try:
                sheet = parse_import(encode_json(mutated_document))
            except RuleError as error:
                assert len(str(error).encode()) < MAX_ERROR_MESSAGE_BYTES
            else:
                assert parse_import(serialize_export([sheet])) == validate_sheet(sheet)
