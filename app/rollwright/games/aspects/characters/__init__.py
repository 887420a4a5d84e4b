"""Characters and their builds: prices, making, editing, upgrading, revising and copying."""
