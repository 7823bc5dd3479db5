"""MusEd's settings, routes, server and command line."""

import os

__version__ = "0.2.0"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mused.settings")
# Work is shared out between processes, so a thread pool in each would only fight the others for cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
