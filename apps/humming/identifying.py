"""From a hum to pieces of the library. The search job and the `search` command both come here."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from apps.accounts.models import User
from apps.core.limits import LIMITS
from apps.humming.index_cache import IndexCache
from apps.library import selectors as library
from apps.library.models import Piece, Version
from mused_engine.audio.decode import Audio, decode
from mused_engine.search.finder import Finding, Match, find_tune

index_cache = IndexCache()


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
    audio: Audio
    finding: Finding
    pieces: list[FoundPiece]


def identify(source: Path | BinaryIO, *, user: User | None, top: int = 10) -> Identification:
    audio = decode(source, max_seconds=LIMITS.hum_seconds)
    finding = find_tune(index_cache.visible_to(user), audio, top=top)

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
    return Identification(audio, finding, pieces)
