"""The re-estimated models, as a cache of the contributions in this process's memory."""

from collections import defaultdict
from typing import NamedTuple

import msgspec
from django.db.models import Count, Max

from apps.humming.corpus.selectors import valid_contributions
from apps.library.selectors import melodies_by_key
from mused_engine.search.corpus import Corpus
from mused_engine.search.reestimation import SungModel, reestimated
from mused_engine.search.votes import LEAST_SINGERS, Votes


class Stamp(NamedTuple):
    """Contributions never change and their ids never recur, so this differs whenever a piece's set of them does."""

    piece: int
    melody_key: int
    hums: int
    latest: int


class CorpusCache:
    """Every search checks the stamps, so a share that was taken back is gone from the very next one."""

    def __init__(self) -> None:
        self._models: dict[Stamp, SungModel | None] = {}
        self._corpus = Corpus()

    def current(self) -> Corpus:
        pieces = valid_contributions().values("piece", "melody_key").order_by("piece")
        counted = pieces.annotate(hums=Count("pk"), latest=Max("pk"), singers=Count("volunteer", distinct=True))
        stamps = [Stamp(*row) for row in counted.filter(singers__gte=LEAST_SINGERS).values_list(*Stamp._fields)]
        if stamps != list(self._models):
            self._models = {each: self._models[each] if each in self._models else _model(each) for each in stamps}
            self._corpus = Corpus(filter(None, self._models.values()))
        return self._corpus


def _model(stamp: Stamp) -> SungModel | None:
    singers: dict[int, list[Votes]] = defaultdict(list)
    contributions = valid_contributions().filter(piece=stamp.piece, melody_key=stamp.melody_key)
    for volunteer, votes in contributions.values_list("volunteer", "votes"):
        singers[volunteer].append(msgspec.convert(votes, Votes))
    melody = melodies_by_key([stamp.melody_key]).get(stamp.melody_key)  # It may have been edited this very moment.
    return reestimated(melody, singers.values()) if melody else None
