"""What happens to a character between rolls: awards, harm, rest and epic activation."""
