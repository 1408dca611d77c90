"""Drawing cards on a table through a camera, and the scenes that the reader is trained on."""
