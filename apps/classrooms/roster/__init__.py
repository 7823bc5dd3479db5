"""Class lists in and out. Only `api`, `services` and `urls` need Django."""
