"""Every query, scoped to one guild.

Statements are built once, at import, and eagerly load what their use cases read, because building
a statement or loading lazily costs more than executing it.
"""
