"""The ends of scenes and films, and what passing time did, as events tell it."""
