"""Mentions, Markdown, emoji and right-to-left text in every field, at every limit."""
