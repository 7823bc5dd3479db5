"""What studies and surveys hold about a person."""
