"""A program becomes a Run: workers, isolation, and a harness per language."""
