"""The compressed form in which a draft stores a sheet."""
import zlib

import orjson

from bot.sheets.files import serialize_model
from bot.sheets.history import History
from bot.sheets.sheet import Sheet


def compress_sheet(sheet: Sheet) -> bytes:
    """Return a zlib stream of the fields, followed by the history, which is already compressed."""
    fields = serialize_model(sheet) | {"history": len(sheet.history)}
    return zlib.compress(orjson.dumps(fields, default=serialize_model)) + sheet.history.content


def decompress_sheet(content: bytes) -> Sheet:
    decompressor = zlib.decompressobj()
    fields = orjson.loads(decompressor.decompress(content))
    return Sheet.parse_obj(
        fields | {"history": History(decompressor.unused_data, fields["history"])}
    )
