"""Finds the axes of plots, and what they mean."""
