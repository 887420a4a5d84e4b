"""A character's purse: awards, growth, repairs, transfers and the ledger of them all."""
