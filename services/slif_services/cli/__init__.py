"""The `slif` command."""
