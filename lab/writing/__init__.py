"""The loop's body, as a learner types it: read, interpreted and judged by what it gives.

The text is never run by Python. `source` makes a syntax tree of it, `interpreter` walks the tree
with the few `operations` that are allowed, and `mistakes` names what is wrong with the result.
"""
