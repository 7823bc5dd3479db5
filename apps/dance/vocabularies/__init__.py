"""Sets of labels that a school teaches MusEd to tell apart, and the tags that tracks get from them."""
