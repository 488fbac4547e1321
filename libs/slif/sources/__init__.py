"""Readers: papers in every form that people have them, as `Document` records."""
