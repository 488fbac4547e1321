"""What `slif service NAME` runs: an analyser, the query service, a worker or the gateway."""
