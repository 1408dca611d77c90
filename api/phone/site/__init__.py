"""Building the static site. `make site` runs it."""
