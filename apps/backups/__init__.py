"""The whole school as one archive, and back. No rule here names another app's models."""
