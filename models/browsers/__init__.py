"""The phone's site in real browsers, for its tests, its evaluation and its benchmark. Needs Linux."""
