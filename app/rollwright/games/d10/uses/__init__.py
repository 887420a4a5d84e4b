"""Using abilities and manoeuvres, between sheets and at a table."""
