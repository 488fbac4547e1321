"""Trains the caption tagger and the linker."""
