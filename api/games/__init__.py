"""Games and their hands: what is kept of them, their sheets, and all that players do to them."""
