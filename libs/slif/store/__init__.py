"""The truth: records in a database, images in an object store."""
