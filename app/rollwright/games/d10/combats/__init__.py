"""Combats: initiative, turns and stances."""
