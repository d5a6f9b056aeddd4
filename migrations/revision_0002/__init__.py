"""Support modules of migration 0002. They are frozen with it, so they must not import `bot`."""
