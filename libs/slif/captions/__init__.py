"""Reads a caption: which text applies to which panel, and the names in it with their database links."""
