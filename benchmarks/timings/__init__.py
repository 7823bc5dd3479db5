"""Times every API route, page and command on a small input and on one ten times larger, for docs/timings.md."""

import re
from collections.abc import Mapping
from typing import NamedTuple

SCALES = (1, 10)


class Cost(NamedTuple):
    ms: float
    calls: int  # a route's queries, or a page's requests to the API
    kb: float  # of their answers


def address(pattern: str, things: Mapping[str, object]) -> str:
    """Fills each parameter, written as {id} or :id, with the thing that the word before it names."""
    return re.sub(r"([\w-]+)/[{:][^/]+", lambda found: f"{found[1]}/{things[found[1]]}", pattern)
