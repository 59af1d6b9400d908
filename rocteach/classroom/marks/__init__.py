"""Score a notebook, keep the marks in the gradebook, and publish them."""
