"""The public data sets that the benchmarks measure on."""

from benchmarks import DATA
from mused_engine.corpus.sources import Sources

SOURCES = Sources(DATA)
