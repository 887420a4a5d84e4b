"""Conflicts: their sides, rounds and challenges."""
