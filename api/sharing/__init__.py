"""Taking facts out of a data folder as a file, and joining such a file to one."""
