"""Counting one player's hand in private."""
