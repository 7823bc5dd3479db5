"""Where the tests find other people's recordings and scores, which are not part of the project."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

needs_shared_data = pytest.mark.skipif(not DATA.is_dir(), reason="the reference data is not in ../shared/data")
