"""Functions that render models as messages, one module per subject. They have no side effects."""
