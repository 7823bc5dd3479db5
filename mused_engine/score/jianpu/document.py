"""Sorting the lines of a text into headers, music and words."""

import re
from typing import NamedTuple

from mused_engine.errors import InputError
from mused_engine.score.jianpu import names
from mused_engine.score.jianpu.draft import DraftBar, DraftNote
from mused_engine.score.jianpu.lyrics import sing
from mused_engine.score.jianpu.settings import Settings
from mused_engine.score.jianpu.source import QUOTED, Source, half_width
from mused_engine.score.jianpu.voice import MAX_ON_A_NOTE, Voice
from mused_engine.score.model import MAX_NOTES, Instrument
from mused_engine.score.playing import too_many_notes

MAX_VOICES = 500
MAX_LINE_CHARACTERS = 1_000_000
_LINE_COST = 8
"""Sorting a line takes about as long as reading this many signs."""
_LABEL_CHARACTERS = 1000

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*+")
_LABEL = re.compile(
    r"(?:(?P<header>(?a:[vbzdpji]))"
    rf"|(?P<lyrics>c)[0-9]{{0,3}}(?:{QUOTED})?"
    r"|q(?P<part>[0-9]{1,3})?(?:(?P<hand>[rl]|[左右]手?)|s(?P<staff>[1-9][0-9]?))?(?:\.(?P<voice>[0-9]{1,3}))?"
    rf"\s*(?P<name>{QUOTED})?\s*(?:&(?P<instrument>\w+))?)\s*:",
    re.IGNORECASE,
)
_BARE_KEY = re.compile(r"[16]\s*=\s*[#$♯♭升降b]?[a-g]", re.IGNORECASE)
_BARE_METRE = re.compile(r"[0-9]{1,2}/(?:[248]|16)\s*(?:$|[♩♪])")
_BARE_TEMPO = re.compile(r"[♩♪]|4\s*=\s*[0-9]{2}")
_BARE_MUSIC = re.compile(r"[\s|‖:(\[yb♯♭$-]*+(?:[0-9]|\"|&)")
_NOT_WORDS = re.compile(rf"{QUOTED}|&\w+")
_WORDS = re.compile(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}")
_SPACED_DIGITS = re.compile(r"(?:[(\[#$b]*+[0-7-][^\w\s]*+(?:\s++|$)){2,}+$")


class VoiceId(NamedTuple):
    part: int
    staff: int
    voice: int


class Row(NamedTuple):
    """One line of music."""

    voice: VoiceId
    offset: int
    bars: list[DraftBar]


class Document:
    """Everything that a text says, in its own order."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.titles: list[str] = []
        self.credits: list[str] = []
        self.tempo_text = ""
        self.part_names: dict[int, str] = {}
        self.instruments: dict[int | None, Instrument] = {}  # None is for the parts that name none
        self.voices: dict[VoiceId, Voice] = {}
        self.rows: list[Row] = []
        self._settings = DraftBar()  # from headers, for the next line of music
        self._sung_notes: list[DraftNote] = []
        self._verse = 0
        self._note_count = 0
        self._stray_lines: list[tuple[int, int, int]] = []
        for line in _LINE.finditer(source.text):
            source.spend(_LINE_COST)
            self._read_line(*line.span())
        self._finish()

    @property
    def _bar_number(self) -> int:
        """Of the bar last read."""
        return max(len(self.voices[self.rows[-1].voice].barlines.bars), 1) if self.rows else 1

    def _read_line(self, start: int, end: int) -> None:
        if end - start > MAX_LINE_CHARACTERS:
            cause = f"this line has more than {MAX_LINE_CHARACTERS:,} characters."
            raise self._source.error("jianpu_line_too_long", cause, start, self._bar_number, limit=MAX_LINE_CHARACTERS)
        self._source.spend((end - start) // 16)
        opening = half_width(self._source.text[start : min(end, start + _LABEL_CHARACTERS)])
        label = _LABEL.match(opening)
        if not label:
            self._read_unlabelled(opening, start, end)
        elif label["header"]:
            self._read_header(label["header"].lower(), start + label.end(), end)
        elif not label["lyrics"]:
            self._read_music(self._voice_of(label, start), start + label.end(), end)
        elif self._verse < MAX_ON_A_NOTE:
            self._verse += 1
            sing(self._source, start + label.end(), end, self._verse, self._sung_notes, self._bar_number)
        else:
            self._stray_lines.append((start, end, self._bar_number))

    def _read_unlabelled(self, opening: str, start: int, end: int) -> None:
        if opening.startswith(("#", "[fenye]")):
            return
        for kind, pattern in ("d", _BARE_KEY), ("p", _BARE_METRE), ("j", _BARE_TEMPO):
            if pattern.match(opening):
                self._read_header(kind, start, end)
                return
        if _is_music(opening):
            self._read_music(self.rows[-1].voice if self.rows else VoiceId(1, 1, 1), start, end)
        else:
            self._stray_lines.append((start, end, self._bar_number))

    def _read_header(self, kind: str, start: int, end: int) -> None:
        value = self._source.text[start:end].strip()
        if kind in "bz":
            (self.titles if kind == "b" else self.credits).append(self._source.unescape(value))
        elif kind == "i":
            self._set_instrument(None, half_width(value), start)
        elif kind != "v" and value:
            settings = Settings(self._source, start, end, self._bar_number + bool(self.rows))
            read = {"d": settings.read_key, "p": settings.read_metre, "j": settings.read_tempo}[kind]
            words = read(self._settings)
            self._settings.tempos = self._settings.tempos[-MAX_ON_A_NOTE:]
            self.tempo_text = self.tempo_text or words

    def _voice_of(self, label: re.Match[str], start: int) -> VoiceId:
        part = int(label["part"] or 1)
        if label["name"]:
            name = self._source.text[start + label.start("name") + 1 : start + label.end("name") - 1]
            self.part_names.setdefault(part, self._source.unescape(name))
        if label["instrument"]:
            self._set_instrument(part, label["instrument"], start)
        staff = names.STAVES[label["hand"].lower()] if label["hand"] else int(label["staff"] or 1)
        return VoiceId(part, staff, int(label["voice"] or 1))

    def _set_instrument(self, part: int | None, name: str, offset: int) -> None:
        if instrument := names.INSTRUMENTS.get(name.lower()):
            self.instruments[part] = instrument
        else:
            cause = "the instrument must be voice, piano or guzheng."
            self._source.warn("jianpu_unknown_instrument", cause, offset, self._bar_number)

    def _read_music(self, voice_id: VoiceId, start: int, end: int) -> None:
        if voice_id not in self.voices:
            if len(self.voices) == MAX_VOICES:
                cause = f"a piece can have {MAX_VOICES} voices at most."
                raise self._source.error("jianpu_too_many_voices", cause, start, self._bar_number, limit=MAX_VOICES)
            self.voices[voice_id] = Voice(self._source)
        voice = self.voices[voice_id]
        bars_before, notes_before = len(voice.barlines.bars), len(voice.notes)
        voice.read(start, end)
        self._note_count += len(voice.notes) - notes_before
        if self._note_count > MAX_NOTES:
            raise too_many_notes()
        bars = voice.barlines.bars[bars_before:]
        self.rows.append(Row(voice_id, start, bars))
        self._sung_notes = [note for bar in bars for note in bar.notes if not note.held]
        self._verse = 0
        if bars:
            self._apply_settings(bars[0])

    def _apply_settings(self, bar: DraftBar) -> None:
        settings, self._settings = self._settings, DraftBar()
        bar.fifths = settings.fifths if bar.fifths is None else bar.fifths
        bar.metres = settings.metres if bar.metres is None else bar.metres
        bar.tempos = settings.tempos + bar.tempos

    def _finish(self) -> None:
        bars = [bar for row in self.rows for bar in row.bars]
        if not bars or self._is_prose():
            raise InputError(
                "not_jianpu", "There is no jianpu in this text. Music looks like “Q: 1 2 3 4 | 5 - - - |”."
            )
        self._apply_settings(bars[0])  # headers typed under all the music
        for voice in self.voices.values():
            voice.finish()
        for start, end, bar_number in self._stray_lines:
            if not self.titles and start < self.rows[0].offset:
                self.titles.append(self._source.text[start:end].strip())
            else:
                cause = "this line was left out. Start it with Q: for music, C: for words or # for a comment."
                self._source.warn("jianpu_unknown_line", cause, start, bar_number)

    def _is_prose(self) -> bool:
        """Other texts have lines that start with Q: too, but no barlines on them and far more that cannot be read."""
        if any(voice.barlines.are_drawn for voice in self.voices.values()):
            return False
        unread = sum(voice.unread_characters for voice in self.voices.values())
        return unread > 2 * self._note_count or len(self._stray_lines) > 2 * len(self.rows)


def _is_music(line: str) -> bool:
    """Whether a line with no label is music, rather than a sentence or a row of figures."""
    if "|" in line or "‖" in line:
        return bool(_BARE_MUSIC.match(line)) and not _WORDS.search(_NOT_WORDS.sub("", line))
    return bool(_SPACED_DIGITS.match(line))
