"""Names of proteins, cells, locations and organisms, and the database entries that they stand for."""
