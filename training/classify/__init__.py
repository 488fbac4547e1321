"""Training of the panel classifier's models."""
