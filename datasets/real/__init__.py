"""Folders of real photos with their labels, and bad conditions to put them in."""
