"""Training of the splitter's models."""
