"""The splitter: panels, their letters and their tiles."""
