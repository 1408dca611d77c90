"""Everything that a player or a program can do, as plain calls that every door shares.

There is no HTTP, thread or timer here. A use case is given the store, with its clock, and a way to announce.
"""
