"""Decks to draw with: invented ones, photographed ones, and the art that they are made from."""
