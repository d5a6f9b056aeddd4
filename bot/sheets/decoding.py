"""Opening an uploaded file as JSON, within size limits."""
import gzip
import re
import zlib
from contextlib import closing, contextmanager
from functools import partial
from io import BufferedIOBase, BytesIO, TextIOWrapper
from typing import BinaryIO, Iterator, TextIO, cast

from bot.rules import limits
from bot.rules.errors import RuleError
from bot.sheets.json_events import CHUNK_LENGTH, JSONSizeError, JSONSyntaxError, iterate_events
from bot.sheets.json_reader import JSONReader

MAX_DECOMPRESSED_BYTES = 16 * limits.MAX_FILE_BYTES
_BYTES_PER_MEGABYTE = 1024 * 1024
_GZIP_SIGNATURE = b"\x1f\x8b"
_FILE_TYPES_BY_SIGNATURE = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp|BM": "a picture",
    rb"PK\x03\x04": "a zip archive or an office document",
}
# Without a byte-order mark, the zero bytes of the first ASCII character identify the encoding.
_ENCODINGS_BY_SIGNATURE = {
    rb"\xff\xfe\0\0|\0\0\xfe\xff": "utf-32",
    rb"\xff\xfe|\xfe\xff": "utf-16",
    rb"\0\0\0": "utf-32-be",
    rb".\0\0\0": "utf-32-le",
    rb"\0": "utf-16-be",
    rb".\0": "utf-16-le",
}
_SIGNATURE_BYTES = 16
_DECOMPRESSION_BUFFER_BYTES = 1024 * 1024


class InvalidFileError(RuleError):
    """A file that cannot be imported. `reason` completes the sentence "That file ..."."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"That file {reason}. "
            "Bring a JSON file from /character export, or a character's Foundry VTT export."
        )


def check_file_size(size_bytes: int) -> None:
    if size_bytes > limits.MAX_FILE_BYTES:
        max_megabytes = limits.MAX_FILE_BYTES // _BYTES_PER_MEGABYTE
        raise InvalidFileError(f"is too large: the limit is {max_megabytes} MB")


@contextmanager
def open_json(data: bytes) -> Iterator[JSONReader]:
    """Yield a reader of UTF-8, UTF-16 or UTF-32, optionally compressed with gzip.

    A decoding error in the block is raised as InvalidFileError.
    """
    check_file_size(len(data))
    stream = _open_gzip(data) if data.startswith(_GZIP_SIGNATURE) else BytesIO(data)
    signature = stream.read(_SIGNATURE_BYTES)
    stream.seek(0)
    if file_type := _match_signature(_FILE_TYPES_BY_SIGNATURE, signature):
        raise InvalidFileError(f"is {file_type}")
    encoding = _match_signature(_ENCODINGS_BY_SIGNATURE, signature) or "utf-8-sig"
    text_stream = TextIOWrapper(cast(BinaryIO, stream), encoding)
    try:
        _check_first_character(text_stream)
        with closing(iterate_events(text_stream)) as events:
            yield JSONReader(events)
    except UnicodeError as error:
        raise InvalidFileError("is cut short, or not saved as Unicode text (UTF-8)") from error
    except JSONSizeError as error:
        raise InvalidFileError("is too large or too deeply nested to be a character") from error
    except JSONSyntaxError as error:
        problem = "is cut short" if error.is_truncated else "is broken"
        raise InvalidFileError(f"{problem} at {error.position}") from error


def _check_first_character(stream: TextIO) -> None:
    """Require the start of an object or array, and rewind `stream`."""
    chunks = iter(partial(stream.read, CHUNK_LENGTH), "")
    text = next(filter(None, map(str.lstrip, chunks)), "")
    if not text.startswith(("{", "[")):
        raise InvalidFileError("is not JSON" if text else "is empty")
    stream.seek(0)


def _open_gzip(data: bytes) -> BufferedIOBase:
    """Verify the checksum and the decompressed size, and return a stream of the content."""
    stream = gzip.GzipFile(fileobj=BytesIO(data))
    try:
        while stream.read(_DECOMPRESSION_BUFFER_BYTES):
            if stream.tell() > MAX_DECOMPRESSED_BYTES:
                max_megabytes = MAX_DECOMPRESSED_BYTES // _BYTES_PER_MEGABYTE
                raise InvalidFileError(f"is too large: unpacked, the limit is {max_megabytes} MB")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InvalidFileError("is compressed, and cut short or damaged") from error
    stream.seek(0)
    return stream


def _match_signature(values_by_pattern: dict[bytes, str], signature: bytes) -> str | None:
    for pattern, value in values_by_pattern.items():
        if re.match(pattern, signature, re.DOTALL):
            return value
    return None
