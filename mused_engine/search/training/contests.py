"""A hum, its own song, and the passages of other songs that it is most easily taken for."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Ints
from mused_engine.search.hmm import ending_costs
from mused_engine.search.hum import Hum
from mused_engine.search.passages import Passages
from mused_engine.search.rescoring import best_passages
from mused_engine.search.spans import observe
from mused_engine.search.states import NEVER
from mused_engine.search.training.shelves import Shelf, joined

RIVALS = 48


@dataclass(frozen=True, eq=False)
class Contest:
    hum: Hum
    passages: Passages  # the whole of its own song, then the rivals from the hardest down
    bounds: Ints


def contest_of(hum: Hum, target: str, song: Passages, shelf: Shelf) -> Contest:
    heard = observe(hum)
    costs = np.where(shelf.rows_of(target), NEVER, ending_costs(heard, shelf.states))
    passages, bounds = shelf.passages.cut(*best_passages(heard, costs, shelf.bounds, RIVALS))
    return Contest(hum, joined([song, passages])[0], np.append(0, len(song.pitch) + bounds))
