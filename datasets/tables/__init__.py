"""Whole gin tables at the end of a hand, with what they score."""
