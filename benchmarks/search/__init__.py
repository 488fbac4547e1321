"""Speed, ranking and similarity of the search."""
