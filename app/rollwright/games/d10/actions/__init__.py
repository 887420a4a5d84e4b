"""Extended actions: work that takes many rolls."""
