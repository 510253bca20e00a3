"""Joins the stages into `check` and `grade`."""
