"""Offers: an Aspect that one character lets another use, once."""
