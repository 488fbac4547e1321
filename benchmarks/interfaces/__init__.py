"""Times the finished features through the interfaces that users call."""
