"""Backward compatibility with the first release's database, custom ids and export files.

Commit 5d7ce4a generated `fixtures/` from missions in both rulesets. Never regenerate it.
List each intended change to a recorded response in `differences.py`.

database.sql   A dump at schema revision 0001. Each member's text contains that member's marker.
discord.json   The ids of the guilds, channels and members, and the seed and time of the replays.
journal.jsonl  The text of each journal entry, plain and with user text in angle brackets.
views.jsonl, undo.jsonl, buttons.jsonl   Interactions with that database, and their responses.
exports/       Export files of version 1.
"""
