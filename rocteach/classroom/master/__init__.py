"""What the teacher writes, and the notebooks that are made from it."""
