"""Scoring and explaining typed cards or counts, with nothing stored."""
