"""One stored character's attack on another."""
