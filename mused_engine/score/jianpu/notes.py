"""Giving a voice's notes their onsets and pitches, once the bars of the piece are known."""

from functools import lru_cache

from msgspec.structs import replace

from mused_engine.score.jianpu.draft import DraftBar, DraftNote, Head
from mused_engine.score.jianpu.names import HIDDEN_REST, UNPITCHED
from mused_engine.score.jianpu.source import Source
from mused_engine.score.model import MAX_TYPED_QUARTERS, MIDI_PITCHES, QUARTER, Bar, Note, Tone
from mused_engine.score.spelling import Degree, tone_of_degree

_Accidentals = dict[tuple[int, int], int]  # by degree and octave


def check_length(source: Source, note: DraftNote, bar_number: int) -> None:
    if note.ticks > MAX_TYPED_QUARTERS * QUARTER or not (note.ticks or note.grace or note.digit == HIDDEN_REST):
        cause = f"a note must have a length, of {MAX_TYPED_QUARTERS} quarter notes at most."
        raise source.error("jianpu_note_length", cause, note.start, bar_number, limit=MAX_TYPED_QUARTERS)


class LineBuilder:
    """Makes the notes of one voice, and keeps each one's place in the text."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.notes: list[Note] = []
        self.spans: list[tuple[int, int]] = []
        self._in_bar: _Accidentals = {}
        self._tied_over: _Accidentals = {}  # a tie carries an accidental past the barline, for one note
        self._tied_tones: list[Tone] = []
        self._tie_place = (0, 0)

    def add_bar(self, draft: DraftBar, bar: Bar) -> None:
        self._in_bar = {}
        onset = bar.onset
        for note in draft.notes:
            if note.graces:
                for each in sorted((note, *note.graces), key=lambda each: ("before", None, "after").index(each.grace)):
                    self._add(each, onset, bar.fifths, draft.index + 1)
            else:
                self._add(note, onset, bar.fifths, draft.index + 1)
            onset += note.ticks

    def _add(self, note: DraftNote, onset: int, fifths: int, bar_number: int) -> None:
        check_length(self._source, note, bar_number)
        heads = note.heads
        if self._in_bar or self._tied_over:
            heads = tuple(self._with_accidental(head) for head in heads)
        tones, is_plain = _tones(heads, fifths)
        if self._tied_tones and not note.grace:
            tones = self._end_ties(note, tones)
        if not is_plain:
            self._remember(note, heads, tones, bar_number)
        if note.digit != HIDDEN_REST:
            self.spans.append((note.start, note.end))
            self.notes.append(note.placed(onset, note.ticks, tones, unpitched=note.digit == UNPITCHED))

    def _with_accidental(self, head: Head) -> Head:
        place = head.number, head.octave
        accidental = self._tied_over.get(place, self._in_bar.get(place))
        return head if head.accidental is not None or accidental is None else replace(head, accidental=accidental)

    def _end_ties(self, note: DraftNote, tones: tuple[Tone, ...]) -> tuple[Tone, ...]:
        tied, self._tied_tones, self._tied_over = self._tied_tones, [], {}
        if note.held and len(tied) == len(tones):  # the same sound, even under a new key
            return tuple(replace(old, tied=new.tied, finger=new.finger) for old, new in zip(tied, tones, strict=True))
        if not {tone.pitch for tone in tied} <= {tone.pitch for tone in tones}:
            self._source.warn("jianpu_loose_tie", "this tie does not lead to the same pitch.", *self._tie_place)
        return tones

    def _remember(self, note: DraftNote, heads: tuple[Head, ...], tones: tuple[Tone, ...], bar_number: int) -> None:
        if not _in_range(tones):
            raise self._source.error("jianpu_pitch_range", "this note is too high or too low.", note.start, bar_number)
        if not note.held:
            self._in_bar |= {(h.number, h.octave): h.accidental for h in note.heads if h.accidental is not None}
        if not note.grace:
            self._tied_over = {(h.number, h.octave): h.accidental for h in heads if h.tied and h.accidental}
            self._tied_tones = [tone for tone in tones if tone.tied]
            self._tie_place = note.start, bar_number


@lru_cache(maxsize=4096)
def _tones(heads: tuple[Head, ...], fifths: int) -> tuple[tuple[Tone, ...], bool]:
    """The tones from low to high, and whether they are plain: in range, with nothing that a later note depends on."""
    tones = tuple(sorted((_tone(head, fifths) for head in heads), key=lambda tone: tone.pitch))
    return tones, _in_range(tones) and not any(head.tied or head.accidental is not None for head in heads)


def _tone(head: Head, fifths: int) -> Tone:
    semitones = (head.accidental or 0) + (head.cents / 100 if head.cents else 0)
    tone = tone_of_degree(Degree(head.number, semitones, head.octave), fifths)
    return replace(tone, tied=head.tied, finger=head.finger)


def _in_range(tones: tuple[Tone, ...]) -> bool:
    return all(round(tone.pitch) in MIDI_PITCHES for tone in tones)
