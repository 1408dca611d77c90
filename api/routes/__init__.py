"""The HTTP door: thin handlers over the use cases. They start no thread, so they also run in a browser."""
