"""The gene lock: chances to open it, its roll, and closing it."""
