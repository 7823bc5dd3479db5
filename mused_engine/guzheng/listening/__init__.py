"""Listening to a take: its plucks, their place in the passage, and what the hands did with them."""
