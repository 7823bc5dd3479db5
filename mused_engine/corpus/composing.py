"""Random chords and tunes that repeat and cadence as real ones do. Time is in beats."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.corpus.drawing import by_share, one_of
from mused_engine.corpus.styles import Style
from mused_engine.metres import BEATS_IN

TICKS = 12
"""In a beat."""
# Rhythmic figures of one or two beats, as lengths in ticks (negative for a rest), with how common each is.
# fmt: off
FIGURES: dict[str, dict[tuple[int, ...], float]] = {
    "pop": {(12,): 3, (6, 6): 5, (24,): 1.5, (-12,): 2, (-24,): 2, (-6, 6): 2, (6, 12, 6): 2, (6, 18): 2, (18, 6): 1,
            (9, 9, 6): 1, (3, 6, 3): 1, (6, 3, 3): 1, (3, 3, 3, 3): 0.7, (3, 9): 0.7},
    "swing": {(12,): 2, (6, 6): 6, (4, 4, 4): 1.5, (-6, 6): 2, (6, 18): 2, (-24,): 1.5, (-12,): 1, (18, 6): 1,
              (24,): 1},
    "reel": {(12,): 5, (6, 6): 7, (24,): 0.7, (18, 6): 0.8, (6, 3, 3): 0.2, (4, 4, 4): 0.1, (6, 12, 6): 0.15,
             (9, 3): 0.2},
    "hornpipe": {(12,): 2, (6, 6): 8, (4, 4, 4): 1, (24,): 0.2},
    "march": {(12,): 3, (6, 6): 6, (9, 3): 2, (6, 3, 3): 2, (3, 3, 6): 1, (3, 3, 3, 3): 2, (18, 6): 0.7, (24,): 0.4},
    "jig": {(4, 4, 4): 7, (8, 4): 5, (12,): 1.5, (6, 2, 4): 0.4, (4, 8): 0.15, (20, 4): 0.3, (4, 2, 2, 4): 0.15,
            (8, 2, 2): 0.15},
    "waltz": {(12,): 6, (6, 6): 3, (24,): 4, (18, 6): 2.5, (9, 3): 0.4, (4, 4, 4): 0.1},
    "concert": {(12,): 4, (6, 6): 5, (3, 3, 3, 3): 4, (24,): 2, (18, 6): 1.5, (9, 3): 1, (6, 3, 3): 1.5, (-12,): 0.7,
                (-6, 6): 0.7, (4, 4, 4): 0.3, (-3, 3, 3, 3): 0.4, (15, 3, 3, 3): 0.5, (6, 12, 6): 0.3},
}
# fmt: on
FORMS = ("abacabdz", "abczabdz", "aabcaadz", "abcdabez", "abazcdez", "abcdefgz", "aaabaacz", "ababcdcz")
"""Eight bars, lettered by their material. The cadence is z."""
MAJOR, MINOR = (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10)
DEGREE_SHARES = (0.28, 0.1, 0.06, 0.2, 0.22, 0.12, 0.02)
TWELVE_BARS = (0, 0, 0, 0, 3, 3, 0, 0, 4, 3, 0, 4)


@dataclass(frozen=True, eq=False)
class Plan:
    beats: int  # in a bar
    form: str  # a letter for each bar
    roots: list[int]  # the chord's degree of the scale, for each beat
    tonic: int
    scale: tuple[int, ...]

    def pitch(self, degree: int, octave: int) -> int:
        return 12 * (octave + 1 + degree // 7) + self.tonic + self.scale[degree % 7]

    def root_at(self, beat: float) -> int:
        return self.roots[min(int(beat), len(self.roots) - 1)]


def plan_for(style: Style, bars: int, rng: np.random.Generator) -> Plan:
    beats = BEATS_IN[style.metre]
    form = "".join(str(rng.choice(FORMS)) * int(rng.integers(1, 3)) for _ in range(bars // 8 + 1))[:bars]
    changes = rng.choice((0, 0.25, 0.6) if style.tune != "concert" else (0.3, 0.7, 1))
    restless = style.tune == "concert" and rng.random() < 0.4
    chords = {}
    for letter in sorted(set(form)):
        roots = rng.choice(7, beats, p=DEGREE_SHARES)
        halves = [roots[0]] * (beats - beats // 2) + [roots[int(rng.random() < changes)]] * (beats // 2)
        chords[letter] = roots.tolist() if restless else halves
    if style.tune != "pop" or rng.random() < 0.4:
        chords["z"] = [int(rng.choice((0, 0, 4)))] * (beats // 2) + [0] * (beats - beats // 2)
    by_bar = [chords[letter] for letter in form]
    if rng.random() < style.twelve_bar:
        by_bar = [[TWELVE_BARS[bar % 12]] * beats for bar in range(bars)]
    elif style.tune == "pop" and rng.random() < 0.6:  # a loop, or a vamp on one chord
        loop, hold = int(rng.choice((1, 2, 2, 4, 4, 4))), int(rng.choice((1, 1, 2)))
        by_bar = [by_bar[bar // hold % loop] for bar in range(bars)]
    scale = MAJOR if rng.random() < 0.65 else MINOR
    return Plan(beats, form, [int(root) for bar in by_bar for root in bar], int(rng.integers(12)), scale)


def tune_for(plan: Plan, kind: str, rng: np.random.Generator, *, octave: int) -> Floats:
    """Rows of onset, offset, pitch and velocity. A bar's letter brings back its rhythm and its outline."""
    figures = list(FIGURES[kind])
    shares = rng.dirichlet(np.array(list(FIGURES[kind].values())) * 0.7) + 1e-6
    leaps, legato = rng.uniform(0.1, 0.55), rng.choice((1, 0.97, 0.9, 0.7))
    rhythms = [_bar_rhythm(figures, shares, plan.beats, rng) for _ in range(rng.integers(2, 8))]
    motifs: dict[str, tuple[tuple[int, ...], list[int]]] = {}
    rows, degree = [], 3
    for bar, letter in enumerate(plan.form):
        if letter not in motifs or rng.random() < 0.1:
            rests = letter == "z" or (bar % 4 == 3 and rng.random() < 0.5)
            lengths = _cadence(figures, shares, plan.beats, rng) if rests else one_of(rhythms, rng)
            degrees = []
            for _ in lengths:
                step = int(rng.choice((2, 2, 2, 3, 4, 5)) if rng.random() < leaps else rng.random() < 0.85)
                degree += step if rng.random() < 0.5 - (degree - 4) / 14 else -step
                degrees.append(degree)
            motifs[letter] = lengths, degrees
        tick = 0
        for length, degree in zip(*motifs[letter], strict=True):
            onset = bar * plan.beats + tick / TICKS
            stressed = tick == 0 or length > TICKS or (tick % TICKS == 0 and (degree + tick // TICKS) % 4 > 0)
            if stressed and (degree - plan.root_at(onset)) % 7 not in (0, 2, 4):
                degree += 1 if (degree - plan.root_at(onset)) % 7 == 6 else -1
            if length > 0:
                rows.append((onset, onset + legato * length / TICKS, plan.pitch(degree, octave), 90))
            tick += abs(length)
    notes = np.array(rows, np.float64).reshape(-1, 4)
    if kind in ("pop", "swing"):  # Singers come in ahead of the beat.
        early = (notes[:, 0] % 2 == 0) & (np.diff(notes[:, 0], prepend=0) > 0.5) & (rng.random(len(notes)) < 0.35)
        notes[early, 0] -= 0.5
    return notes


def _bar_rhythm(
    figures: list[tuple[int, ...]], shares: Floats, beats: int, rng: np.random.Generator
) -> tuple[int, ...]:
    lengths: tuple[int, ...] = ()
    while (filled := sum(map(abs, lengths))) < beats * TICKS:
        figure = by_share(figures, shares, rng)
        span = sum(map(abs, figure))
        # A long figure mostly starts on a strong beat.
        if filled + span <= beats * TICKS and (filled % span == 0 or rng.random() < 0.15):
            lengths += figure
        elif rng.random() < 0.1:
            lengths += (TICKS,)
    return lengths


def _cadence(figures: list[tuple[int, ...]], shares: Floats, beats: int, rng: np.random.Generator) -> tuple[int, ...]:
    """A long note, perhaps with a beat or two before it and an upbeat after."""
    before = int(rng.choice((0, beats // 2))) if beats != 3 else 0
    upbeat = _bar_rhythm(figures, shares, 1, rng) if rng.random() < 0.6 else ()
    if beats == 2:
        upbeat = upbeat[1:][-1:]
    held = (beats - before) * TICKS - sum(map(abs, upbeat))
    return (*_bar_rhythm(figures, shares, before, rng), held, *upbeat)
