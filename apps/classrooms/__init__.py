"""Terms, classes and who is in them."""
