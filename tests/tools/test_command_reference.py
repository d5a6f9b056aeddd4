"""The generated command reference."""

from tools.command_reference import OUTPUT_PATH, generate_reference


async def test_committed_reference_equals_generated_reference():
    assert OUTPUT_PATH.read_text(encoding="utf-8") == await generate_reference()


async def test_descriptions_are_not_missing_or_truncated():
    # discord.py uses an ellipsis for a missing description, and appends one to a truncated one.
    assert "…" not in await generate_reference()
