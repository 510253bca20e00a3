"""Tools for the author of an exercise: start one, test it, hand it out."""
