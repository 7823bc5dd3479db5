"""Finding a MIDI file's words and putting them under their notes."""

import re
from bisect import bisect_left
from itertools import groupby

from mused_engine.score.midi.events import Track
from mused_engine.score.model import QUARTER, Syllable
from mused_engine.score.quantise.timed import TimedNote

Words = list[tuple[int, Syllable]]

_KARAOKE_HEADER = re.compile(r"@[KVILTW]")
_BREAKS = "\\/ \t\r\n"  # Karaoke files start a line with a slash, and a verse with a backslash.
_ALPHABETIC = re.compile(r"[A-Za-zÀ-ӿ']")
_WITH_THE_NOTE = QUARTER // 8


def karaoke_titles(tracks: list[Track]) -> list[str]:
    """The title and then the credits."""
    return [text[2:].strip() for track in tracks for _, text in track.texts["text"] if text.startswith("@T")]


def words_by_track(tracks: list[Track]) -> dict[int, Words]:
    """From lyric messages or, in a karaoke file without them, from the track with the most text messages."""
    texts = {index: track.texts["lyrics"] for index, track in enumerate(tracks) if track.texts["lyrics"]}
    if not texts and any(_KARAOKE_HEADER.match(text) for track in tracks for _, text in track.texts["text"]):
        sung = [[(time, text) for time, text in track.texts["text"] if not text.startswith("@")] for track in tracks]
        texts = dict([max(enumerate(sung), key=lambda item: len(item[1]))])
    return {index: words for index, timed in texts.items() if (words := _syllables(timed))}


def _syllables(texts: list[tuple[int, str]]) -> Words:
    """A word goes on after a hyphen or, in a file that puts spaces between its words, wherever there is none."""
    spaced = any(text.strip() and text != text.strip(" ") for _, text in texts)
    words = []
    for (time, raw), (_, following) in zip(texts, [*texts[1:], (0, "")], strict=True):
        text = raw.strip(_BREAKS)
        if len(text) > 1 and text.endswith("-"):
            words.append((time, Syllable(text[:-1], hyphen=True)))
        elif text:
            joined = spaced and bool(_ALPHABETIC.match(raw[-1]) and _ALPHABETIC.match(following))
            words.append((time, Syllable(text, hyphen=joined)))
    return words


def agreement(words: Words, notes: list[TimedNote]) -> float:
    """How well the notes fit the words, from 0 to 1: each syllable should have one note, and each note a syllable."""
    met = sum(abs(notes[_nearest(notes, time)].onset - time) <= _WITH_THE_NOTE for time, _ in words)
    return 2 * met / (len(words) + len(notes))


def underlay(words: Words, notes: list[TimedNote]) -> None:
    """Give each syllable to the nearest note. Those that meet on one note are joined."""
    for index, group in groupby(words, lambda word: _nearest(notes, word[0])):
        met = [syllable for syllable in (notes[index].lyric, *(syllable for _, syllable in group)) if syllable]
        text = "".join(each.text + " " * (each.text.isascii() and not each.hyphen) for each in met)
        notes[index] = notes[index]._replace(lyric=Syllable(text.rstrip(), hyphen=met[-1].hyphen))


def _nearest(notes: list[TimedNote], time: int) -> int:
    after = bisect_left(notes, time, key=lambda note: note.onset)
    return min(range(max(after - 1, 0), min(after + 1, len(notes))), key=lambda index: abs(notes[index].onset - time))
