"""A photographed hand from its first reading until it is saved or discarded."""
