"""Games and photos on disk."""
