"""A seeded walk that finds the page's controls and presses each of them."""
