"""Keeps a run away from everything but its own folder, with Landlock, seccomp and resource limits."""
