"""Use cases: each loads models, applies the rules and records an event, in one transaction."""
