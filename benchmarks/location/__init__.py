"""Scores the subcellular-location analyser apart from the stages before it."""
