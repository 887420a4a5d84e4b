"""Stored characters: making, editing, approving and copying them."""
