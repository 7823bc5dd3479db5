"""Public recordings and made-up music, for training and measuring the models. No analysis imports it."""
