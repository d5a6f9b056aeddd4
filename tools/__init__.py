"""Development tools. They are not included in the wheel."""
