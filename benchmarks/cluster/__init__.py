"""What running as a cluster costs, and what it survives. Linux only; needs deploy/install-tools.sh."""
