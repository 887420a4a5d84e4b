"""Checks: of a plain pool, opposed, and from a character's sheet."""
