"""A table's catalogue: its entries, buying from it, packs of entries, and monsters made from one."""
