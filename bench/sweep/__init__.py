"""What every operation, chat command and `rollwright` command costs, and how that grows."""
