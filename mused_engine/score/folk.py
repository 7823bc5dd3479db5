"""The folk collections inside the installed music21 package, which is found but never imported."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from mused_engine.errors import InputError
from mused_engine.score.abc.reader import read_tune, split_tunes
from mused_engine.score.reading import Reading
from mused_engine.text import decode_text


class Collection(NamedTuple):
    name: str
    title: str
    tunes: int
    folder: str
    files: str  # a pattern for the stems of its files


COLLECTIONS = (
    Collection("essen-china", "Essen collection: China", 1224, "essenFolksong", "han.*"),
    Collection("essen-europe", "Essen collection: Europe", 7238, "essenFolksong", "(?!han|test).*"),
    Collection("oneills", "O'Neill's Music of Ireland", 2009, "oneills1850", ".*"),
    Collection("ryans", "Ryan's Mammoth Collection", 1059, "ryansMammoth", ".*"),
    Collection("airds", "Aird's Airs", 1180, "airdsAirs", ".*"),
    Collection("fife-and-pipes", "American fife tunes and Northumbrian Minstrelsy", 185, "miscFolk", ".*"),
)


def terms(name: str) -> str:
    """The notices that music21 ships with a collection: its own, if it has one, then that of the whole corpus."""
    folder = _corpus() / _collection(name).folder
    notices = (path for path in (folder / "license.txt", folder.parent / "license.txt") if path.is_file())
    return "\n\n".join(re.sub(r"(?m)^#.*\n?", "", decode_text(path.read_bytes())).strip() for path in notices)


def read_collection(name: str, progress: Callable[[float], None] = lambda share: None) -> Iterator[tuple[str, Reading]]:
    """Each tune with an id made of its file and its own number there. `progress` gets the share done, from 0 to 1."""
    collection = _collection(name)
    paths = sorted((_corpus() / collection.folder).glob("*.abc"))
    books = {path.stem: decode_text(path.read_bytes()) for path in paths if re.fullmatch(collection.files, path.stem)}
    tunes = [(stem, tune) for stem, text in books.items() for tune in split_tunes(text)]
    seen: Counter[str] = Counter()
    for done, (stem, tune) in enumerate(tunes, 1):
        number = tune.text.partition("\n")[0].partition(":")[2]
        tune_id = "-".join(re.findall("[a-z0-9]+", f"{name} {stem} {number}".lower()))
        seen[tune_id] += 1
        yield tune_id if seen[tune_id] == 1 else f"{tune_id}_{seen[tune_id]}", read_tune(tune)
        progress(done / len(tunes))


def _collection(name: str) -> Collection:
    for collection in COLLECTIONS:
        if collection.name == name:
            return collection
    raise InputError("collection_unknown", f"There is no folk collection called “{name}”.", name=name)


def _corpus() -> Path:
    package = find_spec("music21")
    corpus = Path(package.origin).parent / "corpus" if package and package.origin else None
    if not corpus or not (corpus / "essenFolksong").is_dir():
        raise InputError("collections_missing", "The folk collections come with music21, and are not installed.")
    return corpus
