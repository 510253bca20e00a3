"""The tools to compare with. Each peer tests the eight numeric results on the given data, and no more."""
