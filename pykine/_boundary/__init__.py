"""The way from a public call down to the engine: checks, units, array types and threads."""
