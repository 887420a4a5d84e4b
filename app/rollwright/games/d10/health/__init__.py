"""Wounds, healing, rest and staying awake."""
