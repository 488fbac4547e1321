"""Reads the text inside a figure."""
