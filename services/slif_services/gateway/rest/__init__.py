"""The JSON API. Each module exports a `router`."""
