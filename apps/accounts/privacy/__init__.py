"""Giving people their data, and erasing it. Each app says what it holds in its own `personal_data.py`."""
