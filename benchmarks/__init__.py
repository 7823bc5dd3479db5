"""The commands behind docs/figures.md. Run each as `python -m benchmarks.NAME`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STARTER = ROOT / "apps" / "library" / "starter"
DATA = ROOT.parent / "shared" / "data"
"""Other people's recordings and scores, which are not part of the project."""
