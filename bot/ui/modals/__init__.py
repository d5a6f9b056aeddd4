"""Modal specifications and the keys of their fields, one module per subject."""
