"""The JSON forms and kinds of field that several subjects share."""
