"""Canvas: its REST API, and the gradebook CSV for those who have no token."""
