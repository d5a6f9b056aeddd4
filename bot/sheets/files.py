"""Serializing export files, and detecting the format of an imported file."""
import json
from collections import Counter
from contextlib import contextmanager
from typing import Iterator, Sequence

from pydantic import BaseModel, ValidationError

from bot.models.serialization import JSONData
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.matching import Option, resolve_query
from bot.rules.text import clean_text, format_list, normalize_text, truncate_text
from bot.sheets import foundry
from bot.sheets.decoding import InvalidFileError, open_json
from bot.sheets.history import (
    History,
    SheetHistoryEntry,
    check_history_size,
    validate_history_entry,
)
from bot.sheets.json_reader import JSONReader
from bot.sheets.sheet import Sheet, validate_sheet

FORMAT_NAME = "determination-bot"
FORMAT_VERSION = 1
_MAX_CHARACTERS_PER_FILE = 20_000
# The sections of /data export that grow without bound, and that an import does not read.
_SKIPPED_KEYS = ("actions", "missions", "owner_ids")


def create_document(characters: object, **sections: object) -> dict[str, object]:
    """Return the top-level object of an export file. Each of `sections` becomes a key."""
    return {"format": FORMAT_NAME, "version": FORMAT_VERSION, "characters": characters, **sections}


def serialize_export(sheets: Sequence[Sheet], **sections: object) -> bytes:
    """Return a whole export file as UTF-8 JSON. `json_writer` encodes one incrementally."""
    document = create_document(sheets, **sections)
    return json.dumps(document, ensure_ascii=False, indent=1, default=_serialize_value).encode()


def serialize_model(model: BaseModel) -> dict[str, object]:
    # Unlike BaseModel.dict, this makes no deep copy.
    return {
        field.alias: value
        for name, field in model.__fields__.items()
        if (value := getattr(model, name)) or name != "private_keys"
    }


def parse_import(data: bytes, name: str | None = None) -> Sheet:
    """Return the file's validated sheet. If it has several, `name` selects one."""
    with open_json(data) as reader:
        outline = _read_outline(reader)
    with _report_invalid_field():
        sheet = _parse_document(data, outline, name)
    with _report_rule_violation():
        return validate_sheet(sheet)


def _serialize_value(value: BaseModel | History) -> object:
    return list(value) if isinstance(value, History) else serialize_model(value)


@contextmanager
def _report_invalid_field(*parent_keys: str | int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first_error = error.errors()[0]
        path = ".".join(map(str, (*parent_keys, *first_error["loc"])))
        location = clean_text(truncate_text(path, 80))
        message = truncate_text(first_error["msg"], 80)
        raise InvalidFileError(f"is damaged at {location}: {message}") from error


@contextmanager
def _report_rule_violation() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleError(f"That file needs a change before it can be imported. {error}") from error


def _read_outline(reader: JSONReader) -> JSONData:
    """Read the document without _SKIPPED_KEYS, and with only the name of each character."""
    outline: dict[str, JSONData] = {}
    if not reader.is_at_object:
        reader.skip_value()
    else:
        for key in reader.iterate_keys():
            if key == "characters" and key not in outline and reader.is_at_array:
                outline[key] = _read_character_names(reader)
            elif key in (*_SKIPPED_KEYS, "characters"):
                reader.skip_value()
            else:
                outline[key] = reader.read_value()
    return outline


def _read_character_names(reader: JSONReader) -> list[str | None]:
    names = []
    for index in reader.iterate_indexes():
        if index == _MAX_CHARACTERS_PER_FILE:
            raise InvalidFileError(f"is too large: the limit is {index:,} characters")
        with reader.discard_values():
            names.append(_read_character_name(reader))
    return names


def _read_character_name(reader: JSONReader) -> str | None:
    name = None
    if not reader.is_at_object:
        reader.skip_value()
        return None
    for key in reader.iterate_keys():
        if key == "name":
            name = reader.read_value()
        else:
            reader.skip_value()
    return clean_text(name[: 2 * limits.NAME.max_length]) if isinstance(name, str) else None


def _read_character(reader: JSONReader, character_index: int) -> JSONData:
    """Read one item of the array whose names `_read_outline` has returned."""
    for key in reader.iterate_keys():
        if key == "characters" and reader.is_at_array:
            break
        reader.skip_value()
    for index in reader.iterate_indexes():
        if index == character_index:
            break
        reader.skip_value()
    if not reader.is_at_object:
        return reader.read_value()
    character: dict[str, JSONData] = {}
    for key in reader.iterate_keys():
        if key in character:
            raise InvalidFileError(f"is damaged: it repeats “{clean_text(truncate_text(key))}”")
        if key == "history" and reader.is_at_array:
            character[key] = History.compress_entries(_iterate_history(reader))
        else:
            character[key] = reader.read_value()
    return character


def _iterate_history(reader: JSONReader) -> Iterator[SheetHistoryEntry]:
    size_bytes = 0
    for index in reader.iterate_indexes():
        with reader.discard_values(), _report_invalid_field("history", index):
            entry = SheetHistoryEntry.parse_obj(reader.read_value())
        with _report_rule_violation():
            entry = validate_history_entry(entry)
            size_bytes += entry.size_bytes
            check_history_size(index + 1, size_bytes)
        yield entry


def _parse_document(data: bytes, outline: JSONData, name: str | None) -> Sheet:
    match outline:
        case {"format": str(format_name), "version": int(version)} if format_name == FORMAT_NAME:
            if version > FORMAT_VERSION:
                raise RuleError("That file is from a newer release. Ask the bot's host to upgrade.")
            character_index = _select_character(outline.get("characters", []), name)
            with open_json(data) as reader:
                return Sheet.parse_obj(_read_character(reader, character_index))
        case {"format": str(format_name)} if format_name == FORMAT_NAME:
            raise InvalidFileError("is damaged at version: it must be a whole number")
        case {"type": "character"}:
            return foundry.parse_actor(outline)
        case {"type": "starship" | "smallcraft"}:
            raise InvalidFileError("is a starship, and a ship needs no sheet here")
        case {"schema_version": _} | {"character": {"attribs": _}}:
            raise RuleError("That is a Roll20 file. Export the character for Foundry VTT instead.")
    raise InvalidFileError("is JSON, but not a character")


def _select_character(names: Sequence[str | None], name: str | None) -> int:
    """Return the index of the character that `name` selects."""
    if not names:
        raise InvalidFileError("holds no character")
    if len(names) == 1:
        return 0
    if None in names:
        raise InvalidFileError("is damaged: one of its characters has no name")
    options = _create_options(list(map(str, names)))
    if name is None:
        labels = format_list(f"“{truncate_text(option.label)}”" for option in options)
        raise RuleError(
            f"That file holds {len(options)} characters. "
            f"Import it again, with name set to {labels}."
        )
    return resolve_query(name, range(len(options)), options.__getitem__, "character")


def _create_options(names: Sequence[str]) -> list[Option]:
    """Return one option per name, with a numeric suffix on duplicate names."""
    total_counts, running_counts = Counter(map(normalize_text, names)), Counter[str]()
    options = []
    for name in names:
        key = normalize_text(name)
        running_counts[key] += 1
        label = f"{name} #{running_counts[key]}" if total_counts[key] > 1 else name
        options.append(Option(label, label, [name, label]))
    return options
