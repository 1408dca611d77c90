"""One pydantic model for each JSON form. It reads or writes the bytes, and describes them in OpenAPI."""
