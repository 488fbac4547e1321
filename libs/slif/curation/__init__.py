"""Active learning, after section 5.3 of the SLIF report: curators correct, and the last layers are refitted."""
