"""What students hand in: whose each file is, which one counts, and where its answers are."""
