"""One module for each command, exporting `command`. They import lazily, so that `slif --help` is quick."""
