"""What the public papers, taken together, say about where each protein is."""
