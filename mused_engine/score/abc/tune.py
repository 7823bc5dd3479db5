"""Reading one ABC tune: its fields, its lines of music and its words."""

import re
from dataclasses import replace

from mused_engine.errors import InputError
from mused_engine.score.abc.bars import columns_of, join_bars, lines_of
from mused_engine.score.abc.draft import Budget, DraftNote, Log
from mused_engine.score.abc.fields import Settings, plain_text, read_tempo
from mused_engine.score.abc.lyrics import count_notes, sing
from mused_engine.score.abc.voice import TOKENS, Voice
from mused_engine.score.model import Part, Score, Tempo
from mused_engine.score.reading import Reading

MAX_VOICES = 100
MAX_VERSES = 50
MAX_FIELD_CHARACTERS = 2000
_LINE_COST = 3
"""Sorting a line takes about as long as reading this many signs."""
_FIELD = re.compile(r"([A-Za-z+])\s?[:：](?![|:])")
_COMMENT = re.compile(r"(?<!\\)%")
_PROPAGATION = re.compile(r"(?:%%|I:\s*)propagate-accidentals\s+(not|octave|pitch)")
_KINDS = {"field": r"\[[A-Za-z]:[^\]]{0,200}+\]"} | TOKENS
_TOKEN = re.compile(r"\s*+(?:{})".format("|".join(f"({pattern})" for pattern in _KINDS.values())))
_HANDLERS = (None, None, *(getattr(Voice, kind) for kind in TOKENS))


class Tune:
    def __init__(self, budget: Budget) -> None:
        self._log = Log(budget)
        self._titles: list[str] = []
        self._credits: list[str] = []
        self._header = Settings()
        self._propagation = "pitch"
        self._order = self._tempo = self._section = ""
        self._is_in_body = False
        self._declared: dict[str, str] = {}  # the header's V: fields, by their ids
        self._voices: dict[str, Voice] = {}
        self._voice_id = ""
        self._line_starts: dict[str, int] = {}  # among each voice's notes that wait for words
        self._is_continued = False
        self._verse_notes: list[tuple[int, DraftNote]] = []
        self._verse = 0

    def read(self, text: str, first_line: int) -> None:
        """A blank line ends the music, unless more follows it: a line of prose after it would read as notes."""
        is_after_blank = False
        for number, found in enumerate(re.finditer("^.*", text, re.MULTILINE), first_line):
            self._log.line, line = number, found[0].strip()
            self._log.spend(_LINE_COST + len(line) // 64)
            if directive := _PROPAGATION.match(line):
                self._propagation = directive[1]
            is_after_blank |= not line
            if "%" in line:
                line = _COMMENT.split(line, maxsplit=1)[0].rstrip()
            if field := _FIELD.match(line):
                self._read_field(field[1], line[field.end() :][:MAX_FIELD_CHARACTERS].strip())
            elif self._is_in_body and line and ("|" in line or not (is_after_blank and re.search("[h-t]", line))):
                self._read_music(line)
                is_after_blank = False

    def _read_field(self, kind: str, value: str) -> None:
        self._log.spend(len(value) // 8)
        if kind in "TCOA":
            if value and not self._is_in_body:
                (self._titles if kind == "T" else self._credits).append(plain_text(value))
        elif kind == "V":
            self._choose_voice(value)
        elif self._is_in_body and (self._voices or kind in "Pw"):
            self._read_body_field(kind, value)
        elif kind in "KML":
            self._header.read(kind, value, self._log)
            if kind == "K":
                self._header.end_header()
                self._is_in_body = True
        elif kind == "Q":
            self._tempo = value
        elif kind == "P":
            self._order = value

    def _read_body_field(self, kind: str, value: str) -> None:
        if kind in "KML":
            self._voice().settings.read(kind, value, self._log)
        elif kind == "Q":
            voice = self._voice()
            voice.next.bpm, words = read_tempo(value, voice.settings.unit, self._log)
            voice.add_words(words)
        elif kind == "P":
            self._section = value
        elif kind == "w":
            self._read_words(value)

    def _choose_voice(self, value: str) -> None:
        voice_id = value.split(maxsplit=1)[0] if value else ""
        if not self._is_in_body:
            self._declared[voice_id] = value
            self._voice_id = next(iter(self._declared))
        else:
            self._voice_id = voice_id
            self._voice().settings.read_properties(value[len(voice_id) :])

    def _voice(self) -> Voice:
        if self._voice_id not in self._voices:
            if len(self._voices) == MAX_VOICES:
                cause = f"a tune can have {MAX_VOICES} voices at most."
                raise self._log.error("abc_too_many_voices", cause, limit=MAX_VOICES)
            settings = replace(self._header)
            settings.read_properties(self._declared.get(self._voice_id, ""))
            self._voices[self._voice_id] = Voice(settings, self._propagation, self._log)
        return self._voices[self._voice_id]

    def _read_music(self, line: str) -> None:
        spend = self._log.spend
        voice = None
        for token in _TOKEN.finditer(line):
            spend(1)
            kind = token.lastindex or 0
            if handler := _HANDLERS[kind]:
                voice = voice or self._start_music()
                handler(voice, token[kind])
            else:
                self._read_field(token[kind][1], token[kind][3:-1].strip())
                if token[kind][1] in "VP":
                    voice = None
        self._is_continued, self._verse = line.endswith("\\"), 0
        self._voice().end_line()

    def _start_music(self) -> Voice:
        voice = self._voice()
        if not self._is_continued:
            self._line_starts[self._voice_id] = len(voice.sung)
        if self._section:
            voice.close_bar()
            voice.open.section, self._section = self._section, ""
        return voice

    def _read_words(self, words: str) -> None:
        """They go under the line above or, when they are too many for it, under all the notes that have none yet."""
        if not self._verse:
            voice = self._voice()
            last_line = voice.sung[self._line_starts.pop(self._voice_id, 0) :]
            self._verse_notes = last_line if count_notes(words) <= len(last_line) else voice.sung
            voice.sung = []
        self._verse += 1
        if self._verse <= MAX_VERSES:
            self._log.spend(len(self._verse_notes) // 16)
            sing(words, self._verse, self._verse_notes, self._log)

    def finish(self) -> Reading:
        for voice in self._voices.values():
            voice.close_bar()
        voices = [voice for voice in self._voices.values() if voice.bars]
        if not voices:
            message = "There is no ABC tune here. One needs a key line, such as “K:G”, and then its notes."
            raise InputError("not_abc", message)
        bpm, tempo_text = read_tempo(self._tempo, self._header.unit, self._log)
        tempos = {0: Tempo(0, bpm)} if bpm else {}
        columns = columns_of([voice.bars for voice in voices], self._order, self._log)
        bars = join_bars(columns, self._log)
        parts = [Part(lines_of(index, columns, bars, tempos), each.settings.name) for index, each in enumerate(voices)]
        title, *subtitles = self._titles or [""]
        in_order = tuple(tempos[onset] for onset in sorted(tempos))
        score = Score(tuple(parts), tuple(bars), in_order, title, tuple(subtitles), tuple(self._credits), tempo_text)
        return Reading(score, tuple(self._log.warnings))
