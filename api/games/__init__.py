"""Keeping score: hands as entered, their corrections, and the sheet as players and programs get it."""
