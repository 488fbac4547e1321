"""The subcellular-location analyser: channels, patterns, merges and scale bars of fluorescence tiles."""
