"""The data folder's database, and the log of facts in it."""
