"""Random valid scores over the whole model, and what a round trip through a file must keep of them."""

from itertools import pairwise

from hypothesis import strategies as st
from msgspec.structs import replace

from mused_engine.score.model import (
    QUARTER,
    Bar,
    Line,
    Mark,
    Metre,
    Note,
    Part,
    Score,
    Sign,
    Syllable,
    Tempo,
    Tuplet,
)
from mused_engine.score.playing import perform
from mused_engine.score.spelling import LETTERS, tone_of_letter

SIXTEENTH = QUARTER // 4
METRES = [Metre(4, 4), Metre(2, 4), Metre(3, 4), Metre(6, 8), Metre(2, 2), Metre(5, 8), Metre(7, 16)]
WORDS = [
    "la",
    "star,",
    "l'eau",
    "花",
    "茉莉",
    "啊！",
    "a b",
    "<b>&amp;",
    '"hi"',
    "x-y",
    "{@}",
    "a\\b",
    "1.",
    "p:3",
    "５，",
]


def scores(*, microtones=True):
    """Hypothesis seeds one generator, since drawing every field by itself is thirty times slower."""
    return st.randoms(use_true_random=True).map(lambda random: random_score(random, microtones=microtones))


def random_score(random, *, microtones=True):
    bars = _bars(random)
    parts = []
    for _ in range(random.choice([1, 1, 2, 3])):
        staves = random.choice([[1], [1], [1, 1], [1, 2], [1, 1, 2, 3]])
        lines = tuple(Line(_notes(random, bars, microtones), staff) for staff in staves)
        parts.append(Part(lines, random.choice(["", *WORDS]), random.choice(["voice", "piano", "guzheng"])))
    onsets = {bar.onset + _rarely(random, random.randrange(0, bar.duration, SIXTEENTH), 0) for bar in bars}
    tempos = tuple(Tempo(at, random.choice([60.0, 72.5, 132.0])) for at in sorted(onsets) if random.random() < 0.3)
    title = random.choice(["", *WORDS])
    subtitles, credits = (tuple(random.sample(WORDS, random.randrange(3))) for _ in range(2))
    return Score(tuple(parts), bars, tempos, title, subtitles, credits, _rarely(random, "中速", ""))


def essence(score):
    """What must survive: the road map, and every line's sounds with their words, marks and fingers.

    Rests without signs are left out and tied chains are merged, since a writer may split a note into several values.
    """
    return {
        "bars": [replace(bar, signs=tuple(sorted(bar.signs))) for bar in score.bars],
        "tempos": [(tempo.onset, round(tempo.bpm, 2)) for tempo in perform(score).tempos],
        "lines": [[(line.staff, _sounds(line)) for line in part.lines] for part in score.parts],
    }


def _sounds(line):
    sounds = []
    for note in line.notes:
        tones = [(round(tone.pitch, 3), round(tone.alter, 3)) for tone in note.tones]
        fingers = [tone.finger for tone in note.tones]
        signs = {
            "lyrics": sorted((each.verse, each.text, each.hyphen) for each in note.lyrics),
            "marks": sorted(note.marks),
            "fingers": fingers if any(finger is not None for finger in fingers) else [],
            "text": note.text,
        }
        sound = {"onset": note.onset, "end": note.onset + note.duration, "tones": tones, "grace": note.grace}
        sound |= {"unpitched": note.unpitched, "tied": [tone.tied for tone in note.tones]}
        sound |= {name: sign for name, sign in signs.items() if sign}
        if note.grace == "after":  # it follows the last of the values that its note is written as
            sound |= {"onset": None, "end": None}
        last = sounds[-1] if sounds else None
        if not (tones or note.unpitched):
            if any(signs.values()):
                sounds.append(sound | {"end": None})
        elif last and tones and all(last["tied"]) and (last["tones"], last["end"]) == (tones, note.onset):
            if note.grace or last["grace"] or any(signs.values()):
                sounds.append(sound)
            else:
                last.update(end=sound["end"], tied=sound["tied"])
        else:
            sounds.append(sound)
    return sounds


def _rarely(random, rare, usual):
    return rare if random.random() < 0.15 else usual


def _bars(random):
    bars = []
    onset, metre, fifths = 0, random.choice(METRES), random.randint(-7, 7)
    for _ in range(random.randint(1, 7)):
        metre, fifths = _rarely(random, random.choice(METRES), metre), _rarely(random, random.randint(-7, 7), fifths)
        duration = _rarely(random, random.randint(1, 18) * SIXTEENTH, metre.ticks)
        barline = _rarely(random, random.choice(["double", "final", "hidden"]), "single")
        bars.append(Bar(onset, duration, metre, fifths, barline=barline))
        onset += duration
    plans = [
        [{"repeat_start": True, "repeat_times": random.choice([2, 3])}],
        [{"repeat_start": True}, {"endings": (1,), "repeat_times": 2}, {"endings": (2,)}],
        [{"repeat_start": True}, {"endings": (1, 2)}, {"endings": (1, 2), "repeat_times": 3}, {"endings": (3,)}],
        [{"signs": (Sign.FINE,)}, {"signs": (Sign.DA_CAPO,)}],
        [{"signs": (Sign.SEGNO, Sign.TO_CODA)}, {"signs": (Sign.DAL_SEGNO,)}, {"signs": (Sign.CODA,)}],
    ]
    plan = random.choice([[], *(plan for plan in plans if len(plan) <= len(bars))])
    for index, changes in enumerate(plan, random.randint(0, len(bars) - len(plan))):
        bars[index] = replace(bars[index], barline="single", **changes)
    return tuple(bars)


def _rhythm(random, bar):
    """The onset, duration and tuplet of each note, with some gaps."""
    onset = bar.onset
    while onset < bar.end:
        span = min(random.choice([1, 2, 2, 3, 4, 4, 5, 6, 8, 12, 16]) * SIXTEENTH, bar.end - onset)
        if span in (QUARTER, 2 * QUARTER) and random.random() < 0.3:
            normal, shares = random.choice([(2, [1, 1, 1]), (2, [2, 1]), (4, [1] * 5), (4, [3, 1, 1, 1, 1])])
            unit = span // sum(shares)
            for index, share in enumerate(shares):
                yield onset + unit * sum(shares[:index]), unit * share, Tuplet(sum(shares), normal, index == 0)
        elif not onset or random.random() < 0.92:
            yield onset, span, None
        onset += span


def _tones(random, microtones):
    tones = {}
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        alter = _rarely(random, random.choice([-2, 2, *([0.5, -0.5] * microtones)]), random.choice([0, 0, 0, 1, -1]))
        tone = tone_of_letter(random.choice(LETTERS), alter, random.choice([2, 4, 4, 4, 5]))
        tones[tone.pitch] = replace(tone, finger=_rarely(random, random.randint(1, 5), None))
    return tuple(tones[pitch] for pitch in sorted(tones))


def _note(random, onset, duration, tuplet, microtones):
    if random.random() < 0.15:
        return Note(onset, duration, tuplet=tuplet, marks=_rarely(random, (Mark.FERMATA,), ()))
    is_unpitched = duration in (QUARTER // 2, QUARTER) and onset % QUARTER == 0 and random.random() < 0.1
    verses = random.choice([[], [], [1], [1], [1, 2], [3]])
    return Note(
        onset,
        duration,
        () if is_unpitched else _tones(random, microtones),
        is_unpitched,
        tuplet=tuplet,
        lyrics=tuple(Syllable(random.choice(WORDS), verse, random.random() < 0.2) for verse in verses),
        marks=tuple(random.sample(list(Mark), random.choice([0, 0, 0, 1, 2]))),
        text=_rarely(random, random.choice(WORDS), ""),
    )


def _notes(random, bars, microtones):
    notes = [_note(random, *time, microtones) for bar in bars for time in _rhythm(random, bar)]
    for index, next_index in pairwise(range(len(notes))):
        note, following = notes[index], notes[next_index]
        if not (note.tones and following.tones and note.onset + note.duration == following.onset):
            continue
        if random.random() < 0.2:
            held = random.sample(note.tones, random.randint(1, len(note.tones)))
            notes[index] = replace(note, tones=tuple(replace(tone, tied=tone in held) for tone in note.tones))
            notes[next_index] = replace(following, tones=tuple(replace(tone, finger=None) for tone in note.tones))
        elif random.random() < 0.2:
            notes[index], notes[next_index] = replace(note, slurs_opened=1), replace(following, slurs_closed=1)
    graced = []
    for note in notes:
        side = _rarely(random, random.choice(["before", "before", "after"]), None) if note.tones else None
        count = random.randint(1, 2) if side else 0
        graces = [Note(note.onset, 0, _tones(random, microtones), grace=side) for _ in range(count)]
        graced += [*graces, note] if side == "before" else [note, *graces]
    return tuple(graced)
