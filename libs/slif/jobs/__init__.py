"""Durable jobs that analyse and store papers."""
