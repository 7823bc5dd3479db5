"""Decoding recordings and tracking their pitch."""
