"""Creating attachments within the guild's upload limit."""
import gzip
from io import BytesIO
from typing import AsyncIterable

from bot.rules import limits
from bot.rules.errors import RuleError
from bot.service.actor import Actor
from bot.service.jobs import run_in_worker
from bot.sheets.json_writer import encode_json
from bot.ui.payloads import FilePayload

# An attachment is held in memory, whatever the guild's upload limit.
MAX_ATTACHMENT_BYTES = 25 * 1024 * 1024
_COMPRESSION_BUFFER_BYTES = 256 * 1024


class FileTooLargeError(RuleError):
    def __init__(self) -> None:
        super().__init__(
            "Even compressed, that is more than Discord lets me upload here. "
            "Ask whoever hosts the bot for a copy."
        )


async def create_attachment(
    actor: Actor, filename: str, chunks: AsyncIterable[bytes]
) -> FilePayload:
    """Compress the file if it exceeds the upload limit or the import limit."""
    max_bytes = min(actor.upload_limit_bytes, MAX_ATTACHMENT_BYTES)
    threshold_bytes = min(max_bytes, limits.MAX_FILE_BYTES)
    buffer, chunk_iterator = bytearray(), aiter(chunks)
    if not await _fill_buffer(buffer, chunk_iterator, threshold_bytes):
        return FilePayload(filename, bytes(buffer))
    output = BytesIO()
    with gzip.GzipFile(fileobj=output, mode="wb", compresslevel=6) as compressor:
        while buffer and output.tell() <= max_bytes:
            await run_in_worker(compressor.write, buffer)
            buffer = bytearray()
            await _fill_buffer(buffer, chunk_iterator, _COMPRESSION_BUFFER_BYTES)
    if output.tell() > max_bytes:
        raise FileTooLargeError
    return FilePayload(f"{filename}.gz", output.getvalue())


async def create_export_attachment(
    actor: Actor, filename_stem: str, document: dict[str, object]
) -> FilePayload:
    return await create_attachment(actor, f"{filename_stem}.json", encode_json(document))


async def _fill_buffer(buffer: bytearray, chunks: AsyncIterable[bytes], max_bytes: int) -> bool:
    """Append chunks until `buffer` exceeds `max_bytes`, and return whether it does."""
    async for chunk in chunks:
        buffer += chunk
        if len(buffer) > max_bytes:
            return True
    return False
