"""Structured Literature Image Finder: the library behind the services and the command line."""
