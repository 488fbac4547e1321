"""The panel classifier: tile types, figure tags and embeddings."""
