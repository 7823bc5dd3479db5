"""The API under generated and spoiled requests."""
