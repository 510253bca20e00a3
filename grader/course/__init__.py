"""The class: who handed in what and when, and the gradebook."""
