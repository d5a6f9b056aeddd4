"""Importing valid export files and Foundry actors, and the export format."""
import gzip
import json
import tracemalloc

import pytest

from bot.models import BeliefEventType
from bot.rules.errors import RuleError
from bot.sheets import json_events, json_reader
from bot.sheets.files import parse_import, serialize_export
from bot.sheets.history import History, SheetHistoryEntry
from bot.sheets.sheet import SheetBelief
from tests.sheets.samples import (
    EXPORT_SAMPLE_NAME,
    SAMPLE_NAMES,
    ZOE_SHEET,
    encode_json,
    parse_sample,
    read_sample,
)
from tools.sample_data import DISTRESS_CALL_VALUE

ENCODERS = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16LE without BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16BE without BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "single-line ASCII": lambda text: encode_json(json.loads(text)),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "combining accents": lambda text: text.replace("é", "e\u0301").encode(),
    "integers as floats": lambda text: encode_json(json.loads(text, parse_int=float)),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("sample_name", SAMPLE_NAMES)
@pytest.mark.parametrize("encode_text", ENCODERS.values(), ids=ENCODERS)
def test_import_is_independent_of_format_and_encoding(sample_name, encode_text):
    assert parse_import(encode_text(read_sample(sample_name).decode())) == ZOE_SHEET


def test_export_matches_version_1_sample():
    assert json.loads(serialize_export([ZOE_SHEET])) == parse_sample(EXPORT_SAMPLE_NAME)


def test_export_writes_history_with_version_1_keys():
    entry = SheetHistoryEntry(
        event_type=BeliefEventType.REWRITTEN, belief_name="Value", text="Old", new_text="New"
    )
    sheet = ZOE_SHEET.copy(update={"history": History.compress_entries([entry])})
    data = serialize_export([sheet])
    assert json.loads(data)["characters"][0]["history"] == [
        {
            "mission_title": "",
            "event": "rewritten",
            "belief": "Value",
            "wording": "Old",
            "situation": "",
            "new_wording": "New",
        }
    ]
    assert parse_import(data) == sheet


def test_foundry_import_accepts_missing_items():
    actor = parse_sample("foundry-10")
    del actor["items"]
    assert parse_import(encode_json(actor)).beliefs == ()


@pytest.mark.parametrize("blank_rating", ["", None])
def test_foundry_import_omits_blank_rating(blank_rating):
    actor = parse_sample("foundry-9")
    actor["data"]["attributes"]["daring"]["value"] = blank_rating
    assert set(ZOE_SHEET.ratings) - set(parse_import(encode_json(actor)).ratings) == {"Daring"}


def test_foundry_import_merges_duplicate_values_as_crossed_out():
    actor = parse_sample("foundry-10")
    duplicate_item = {"type": "value", "name": DISTRESS_CALL_VALUE, "system": {"used": True}}
    actor["items"].insert(0, duplicate_item)
    assert parse_import(encode_json(actor)).beliefs == (
        SheetBelief(text=DISTRESS_CALL_VALUE, is_crossed_out=True),
        ZOE_SHEET.beliefs[1],
    )


def test_import_selects_character_by_name():
    data = serialize_export([ZOE_SHEET, ZOE_SHEET.copy(update={"name": "Tovan"})])
    with pytest.raises(RuleError, match="2 characters.*“Zoë Okonkwo” or “Tovan”"):
        parse_import(data)
    assert parse_import(data, "okon") == ZOE_SHEET


def test_import_disambiguates_duplicate_names_by_number():
    data = serialize_export([ZOE_SHEET.copy(update={"traits": ()}), ZOE_SHEET])
    with pytest.raises(RuleError, match="“Zoë Okonkwo #1” or “Zoë Okonkwo #2”"):
        parse_import(data, ZOE_SHEET.name)
    assert parse_import(data, "#2") == ZOE_SHEET


def test_foundry_import_ignores_embedded_image():
    actor = parse_sample("foundry-10")
    actor["img"] = "data:image/png;base64," + "A" * 1_000_000
    assert parse_import(encode_json(actor)) == ZOE_SHEET


def test_import_retains_no_log_or_other_character(monkeypatch):
    monkeypatch.setattr(json_reader, "MAX_RETAINED_SIZE", 10_000)
    other_sheets = [ZOE_SHEET.copy(update={"name": f"Extra {index}"}) for index in range(50)]
    data = serialize_export([*other_sheets, ZOE_SHEET], actions=[{"text": "A roll"}] * 10_000)
    assert parse_import(data, ZOE_SHEET.name) == ZOE_SHEET


@pytest.mark.parametrize(
    "text", ["a" * 999, 'a",' * 333, "a" * 999 + "\\"], ids=["letters", "delimiters", "backslash"]
)
def test_import_of_single_line_retains_no_skipped_text(monkeypatch, text):
    # With the length of one item, every chunk ends inside a string.
    monkeypatch.setattr(json_events, "CHUNK_LENGTH", len(json.dumps(text) + ", "))
    data = encode_json({"actions": [text] * 500, **parse_sample(EXPORT_SAMPLE_NAME)})
    tracemalloc.start()
    try:
        assert parse_import(data) == ZOE_SHEET
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < len(data) / 2
