"""Finds panels, figures, papers and tables in an index that is rebuilt from the database."""
