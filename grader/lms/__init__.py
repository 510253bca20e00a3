"""Moodle and Canvas, by files and by API."""
