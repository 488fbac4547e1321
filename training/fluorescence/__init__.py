"""Makes the models of the subcellular-location analyser."""
