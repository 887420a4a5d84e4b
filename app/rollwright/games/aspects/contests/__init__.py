"""Single contests: of plain ranks, and from characters' sheets."""
