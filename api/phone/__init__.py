"""The door for one phone alone: the routes in a browser's worker, and the static site that carries them."""
