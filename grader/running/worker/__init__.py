"""The other side of a run: a warm interpreter, and the student's process that it forks or becomes."""
