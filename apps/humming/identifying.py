"""From a hum or typed notes to pieces of the library. The search jobs and the `search` command both come here."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from apps.accounts.models import User
from apps.core.limits import LIMITS
from apps.humming.corpus.cache import CorpusCache
from apps.humming.index_cache import IndexCache
from apps.library import selectors as library
from apps.library.models import Piece, Version
from mused_engine.audio.decode import Audio, decode
from mused_engine.search.finder import Finding, Match
from mused_engine.search.methods.finding import find_hum, find_typed
from mused_engine.search.methods.names import HUM_METHODS, HumMethod, NoteMethod
from mused_engine.search.methods.typed import read_notes

index_cache, corpus_cache = IndexCache(), CorpusCache()


@dataclass(frozen=True)
class FoundPiece:
    version: Version
    duplicates: list[Piece]
    match: Match

    @property
    def bar(self) -> int | None:
        return self.version.melody.bar_at(self.match.start_s)


@dataclass(frozen=True)
class Identification:
    finding: Finding
    pieces: list[FoundPiece]


@dataclass(frozen=True)
class HumIdentification(Identification):
    audio: Audio


def identify(
    source: Path | BinaryIO, *, user: User | None, top: int = 10, method: HumMethod = HUM_METHODS[0]
) -> HumIdentification:
    audio = decode(source, max_seconds=LIMITS.hum_seconds)
    finding = find_hum(index_cache.visible_to(user), audio, method=method, top=top, corpus=corpus_cache.current())
    return HumIdentification(finding, _pieces_of(finding, user), audio)


def identify_notes(text: str, *, user: User | None, method: NoteMethod, top: int = 10) -> Identification:
    typed = read_notes(text)
    finding = find_typed(index_cache.visible_to(user), typed, method=method, top=top)
    return Identification(finding, _pieces_of(finding, user))


def _pieces_of(finding: Finding, user: User | None) -> list[FoundPiece]:
    keys = [key for match in finding.matches for key in (match.key, *match.duplicates)]
    versions = library.latest_versions(library.pieces_visible_to(user).filter(melody_key__in=keys))
    copies: dict[int, list[Version]] = defaultdict(list)
    for version in versions.select_related("piece").defer("score_json", "jianpu").order_by("piece"):
        copies[version.piece.melody_key].append(version)

    pieces = []
    for match in finding.matches:
        if copies[match.key]:  # It may have been deleted this very moment.
            first, *others = (version for key in (match.key, *match.duplicates) for version in copies[key])
            pieces.append(FoundPiece(first, [other.piece for other in others], match))
    return pieces
