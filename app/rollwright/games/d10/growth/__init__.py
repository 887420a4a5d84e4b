"""Awards, and buying growth with them."""
