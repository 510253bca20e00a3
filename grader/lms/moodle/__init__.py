"""Moodle: its web services, and the worksheet and feedback zip for those who have no token."""
