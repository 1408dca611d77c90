"""A verdict as a picture. Its marks are placed once: Pillow paints them for files, and the page on screen."""
