"""Following cards from frame to frame of a video. Knows where each card lies and since when, but no points."""
