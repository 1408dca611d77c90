"""Scoring from a camera that watches the table: frames in, each finished hand out once."""
