"""An incremental JSON encoder, for documents that are too large to hold in memory."""
from inspect import isasyncgen
from typing import AsyncIterator

import orjson

from bot.sheets.files import serialize_model


async def encode_json(value: object, indent: bytes = b"") -> AsyncIterator[bytes]:
    """Yield the UTF-8 of `value`. An async generator becomes an array with one item per line."""
    item_indent, separator = indent + b" ", b"\n"
    if isasyncgen(value):
        yield b"["
        async for item in value:
            yield separator + item_indent
            async for chunk in encode_json(item, item_indent):
                yield chunk
            separator = b",\n"
        yield b"]" if separator == b"\n" else b"\n%b]" % indent
    elif isinstance(value, dict) and any(map(isasyncgen, value.values())):
        yield b"{"
        for key, item in value.items():
            yield b"%b%b%b: " % (separator, item_indent, orjson.dumps(key))
            async for chunk in encode_json(item, item_indent):
                yield chunk
            separator = b",\n"
        yield b"\n%b}" % indent
    else:
        yield orjson.dumps(value, default=serialize_model)
