"""`python -m slif_services` is the `slif` command."""

from slif_services.cli.main import main

if __name__ == "__main__":
    main()
