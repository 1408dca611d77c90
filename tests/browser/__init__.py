"""A package, so that a fixture can last for these tests and no longer."""
