"""Videos of an evening's play under a fixed camera."""
