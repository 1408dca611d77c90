"""Reading what the first two releases stored, and making facts of it.

Two devices may upgrade the same game years apart, and must make the very same facts. So nothing here may change what
it gives for the same data, and every id is made from the old identity.
"""
