"""Hand out personal assignments, collect them and grade them.

A handout imports `checks`, which needs only the base install. The rest needs the `teach` extra.
"""
