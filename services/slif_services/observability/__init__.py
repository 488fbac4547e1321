"""Logs and traces. Metrics are declared where they are counted."""
