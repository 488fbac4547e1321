"""A structured correspondence topic model, after Ahmed et al."""
