"""One module a command: `add_to` declares its options, and `run` imports what it needs."""
