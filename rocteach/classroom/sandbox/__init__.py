"""Run students' code in a process of its own, within limits."""
