"""Derives the lexicon from public packages."""
