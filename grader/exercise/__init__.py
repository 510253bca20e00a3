"""YAML, solver and data become an Exercise."""
