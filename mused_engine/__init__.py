"""MusEd's algorithms. Nothing here knows about Django, Celery or the database."""
