"""The published matchers that stand beside `contour-hmm`, and searching by typed notes."""
