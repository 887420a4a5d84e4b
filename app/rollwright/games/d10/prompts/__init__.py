"""Asking a character for a roll or for its defence, and answering."""
