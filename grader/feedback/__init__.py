"""Results become pages and terminal output."""
