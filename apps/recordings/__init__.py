"""Uploaded recordings and documents, and who may hear or see them."""
