"""Reading MusicXML, partwise or timewise, plain or compressed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import MAX_NOTES, OPENING_SIGNS, Bar, Metre, Part, Score, Sign, Tempo
from mused_engine.score.musicxml.container import score_tree, too_complex
from mused_engine.score.musicxml.draft import DraftBar, DraftNote, number_or_nan
from mused_engine.score.musicxml.heading import instrument_of, part_name, titles
from mused_engine.score.musicxml.lines import lines_of
from mused_engine.score.musicxml.part_reader import PartReader
from mused_engine.score.musicxml.verses import gather_verses
from mused_engine.score.musicxml.vocabulary import BASS_NAME, TENOR_NAME
from mused_engine.score.reading import Reading
from mused_engine.score.road_map import MAX_BARS, too_many_bars

MAX_PARTS = 200
_MAX_EVENTS = 2 * MAX_NOTES
"""Notes, rests, directions and moves of the cursor."""
_LOWEST_TENOR_MEDIAN = 52
"""E3. Tenor parts centre near B3, so one that centres below this has been lowered an octave too far."""
_SOUNDS_LOW = re.compile(r"g(?:u?itar|hitar)|chitar|banjo|lute|吉他", re.IGNORECASE)


def read_musicxml(data: bytes) -> Reading:
    root = score_tree(data)
    measures = _measures(root)
    listed = {entry.get("id"): entry for entry in root.findall("part-list/score-part")}
    drafts: defaultdict[int, DraftBar] = defaultdict(DraftBar)
    readers = [PartReader(drafts) for _ in measures]
    for reader, (_, own) in zip(readers, measures, strict=True):
        for index, measure in enumerate(own):
            reader.read_measure(measure, index)
    bars = tuple(_bars(drafts, readers, max(len(own) for _, own in measures)))
    entries = [listed.get(part_id, Element("score-part")) for part_id, _ in measures]
    names = [part_name(entry) for entry in entries]
    parts, warnings = [], [*_overfull(drafts, bars), *_raise_sunken_tenors(readers, names)]
    for reader, (_, own), entry, name in zip(readers, measures, entries, names, strict=True):
        warnings += [*reader.warnings[:1], *_doubts(reader, own, len(bars))]
        gather_verses(reader.notes)
        lines = lines_of(reader.notes, reader.loose, bars)
        parts.append(Part(lines, name, instrument_of(entry, lines)))
    tempo_text = next((reader.tempo_text for reader in readers if reader.tempo_text), "")
    score = Score(tuple(parts), bars, _tempos(drafts, bars), *titles(root), tempo_text)
    return Reading(score, tuple({warning.message: warning for warning in warnings}.values()))


def _measures(root: Element) -> list[tuple[str | None, list[Element]]]:
    """Each part's id and measures."""
    if root.tag == "score-partwise":
        parts = [(part.get("id"), part.findall("measure")) for part in root.findall("part")]
    else:
        by_id: defaultdict[str | None, list[Element]] = defaultdict(list)
        absent = Element("part")
        for index, measure in enumerate(root.findall("measure")):
            for part in measure.findall("part"):
                own = by_id[part.get("id")]
                own += [absent] * (index - len(own)) + [part]
                part.attrib |= {name: measure.get(name, "") for name in ("number", "implicit")}
            if len(by_id) > MAX_PARTS:
                break
        parts = list(by_id.items())
    longest = max((len(own) for _, own in parts), default=0)
    if not longest:
        raise InputError("musicxml_no_bars", "The MusicXML file has no bars.")
    if len(parts) > MAX_PARTS:
        raise InputError("too_many_parts", f"A score may have {MAX_PARTS} parts at most.", limit=MAX_PARTS)
    if longest * len(parts) > MAX_BARS:  # Every view draws each part in each bar.
        raise too_many_bars()
    if sum(len(measure) for _, own in parts for measure in own) > _MAX_EVENTS:
        raise too_complex()
    return parts


def _bars(drafts: defaultdict[int, DraftBar], readers: list[PartReader], count: int) -> Iterator[Bar]:
    metres = {index: metre for reader in reversed(readers) for index, metre in reader.attributes.metres.items()}
    # Drums have no key, and horns are often written without one.
    keys = min(readers, key=lambda reader: (_is_keyless(reader), reader.attributes.is_transposing)).attributes.keys
    onset, metre, fifths = 0, Metre(), 0
    carried: set[Sign] = set()
    for index in range(count):
        draft, metre, fifths = drafts[index], metres.get(index, metre), keys.get(index, fifths)
        duration = _duration(draft, metre)
        late = {sign for sign, place in draft.signs.items() if sign in OPENING_SIGNS and 2 * place > duration}
        signs, carried = (draft.signs.keys() - late) | carried, late
        in_order = tuple(sign for sign in Sign if sign in signs) if signs else ()
        barline = "single" if draft.repeat_times else draft.barline  # Its heavy line is part of the repeat sign.
        yield Bar(
            onset, duration, metre, fifths, draft.repeat_start, draft.repeat_times, draft.endings, in_order, barline
        )
        onset += duration


def _duration(draft: DraftBar, metre: Metre) -> int:
    """The longest part's, unless one part fills the bar and only rests spill over in the others."""
    if metre.ticks in draft.lengths and draft.sounding_end <= metre.ticks:
        return metre.ticks
    return max(draft.lengths) or metre.ticks


def _overfull(drafts: defaultdict[int, DraftBar], bars: tuple[Bar, ...]) -> Iterator[Notice]:
    for index, bar in enumerate(bars):
        if bar.metre.ticks in drafts[index].lengths and bar.duration > bar.metre.ticks:
            message = f"Bar {index + 1} has too many beats in one part, so the other parts wait for it."
            yield Notice("parts_differ_in_bar", message, {"bar": index + 1})
            return


def _is_keyless(reader: PartReader) -> bool:
    return not (reader.attributes.keys and any(note.tones for note in reader.notes))


def _tempos(drafts: defaultdict[int, DraftBar], bars: tuple[Bar, ...]) -> tuple[Tempo, ...]:
    bpm_at = {
        bar.onset + min(place, bar.duration): bpm
        for index, bar in enumerate(bars)
        for place, bpm in sorted(drafts[index].tempos.items())
    }
    return tuple(Tempo(onset, bpm) for onset, bpm in bpm_at.items() if onset < bars[-1].end)


def _doubts(reader: PartReader, measures: list[Element], bar_count: int) -> Iterator[Notice]:
    if len(measures) < bar_count:
        message = f"A part stops before bar {len(measures) + 1}, while others go on."
        yield Notice("part_cut_short", message, {"bar": len(measures) + 1})
    for index, count in reader.attributes.bars_of_rest.items():
        numbers = [number_or_nan(measure.get("number")) for measure in measures[index : index + 2]]
        if count > 1 and (index + count > len(measures) or numbers[1] - numbers[0] == count):
            message = f"The rest in bar {index + 1} is marked as {count} bars, but the file does not hold them all."
            yield Notice("rest_bars_missing", message, {"bar": index + 1, "count": count})
            break
    if cue := next((note for note in reader.notes if note.is_cue and note.tones), None):
        message = f"The cue notes from bar {cue.bar + 1} are kept as a voice of their own."
        yield Notice("cue_notes_kept", message, {"bar": cue.bar + 1})


def _raise_sunken_tenors(readers: list[PartReader], names: list[str]) -> Iterator[Notice]:
    """Some programs write a tenor at sounding pitch and still add the clef's octave as a transposition.

    A file that does so to one singer does so to all who have that clef.
    """
    lowered = [
        (reader.notes, name)
        for reader, name in zip(readers, names, strict=True)
        if reader.attributes.has_tenor_clef and reader.attributes.transposition.semitones == -12
        if not _SOUNDS_LOW.search(name)
    ]
    for notes, name in lowered if any(_is_sunken(notes, name) for notes, name in lowered) else ():
        for note in (each for main in notes for each in (main, *(main.before or ()), *(main.after or ()))):
            note.tones = [replace(tone, pitch=tone.pitch + 12) for tone in note.tones]
            note.tie_ends = tuple(pitch + 12 for pitch in note.tie_ends)
        message = f'The part "{name}" was lowered by both its clef and a transposition. It is read an octave higher.'
        yield Notice("tenor_octave_corrected", message, {"part": name})


def _is_sunken(notes: list[DraftNote], name: str) -> bool:
    pitches = [tone.pitch for note in notes for tone in note.tones]
    is_tenor = TENOR_NAME.search(name) or (not BASS_NAME.search(name) and any(note.lyrics for note in notes))
    return bool(is_tenor and pitches) and median(pitches) < _LOWEST_TENOR_MEDIAN
