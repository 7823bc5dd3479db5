"""How well sung takes are assessed. A take that is refused, or a note that is `unsure`, counts as a failure.

    python -m benchmarks.singing [notes] [grades] [detours] [refusals] [leakage] [speed] [--train]

`notes` and `grades` are real singing as it was recorded. `detours` are real takes cut and joined by this program,
`leakage` real takes mixed with synthetic playback, and the long takes of `speed` a synthetic voice.
"""

import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from benchmarks import backing
from benchmarks.cpu_time import cpu_s
from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from benchmarks.singing_data import Exam, SightSinging, mast, passage_from, ssvd
from mused_engine.arrays import Bools, Floats
from mused_engine.assessment import Assessment
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S, PitchTrack, track_pitch
from mused_engine.audio.spectra import RATE, hertz
from mused_engine.corpus.sources import audio_of
from mused_engine.score.passage import Passage
from mused_engine.singing.assess import HIGHEST_HZ, assess_singing, assess_track, warm_up
from mused_engine.singing.synthetic import sing

IN_TUNE_SEMITONES = 0.35
ALTERED_EVERY = 8
SAME_ONSET_S = 0.2
PASS_MARK_STRETCH = 7
LEAK_DB = (-20, -10)


@cache
def _heard(take: SightSinging) -> tuple[Audio, PitchTrack]:
    audio = take.audio
    return audio, track_pitch(audio, highest_hz=HIGHEST_HZ)


def _assess(take: SightSinging, passage: Passage) -> Assessment:
    audio, track = _heard(take)
    return assess_track(track, passage, audio=audio)


def _called(assessment: Assessment, verdict: str) -> Bools:
    return np.array([note.verdict == verdict for note in assessment.notes])


def _print(outcomes: dict[str, list[bool]]) -> None:
    for name, each in outcomes.items():
        print(f"  {name}: {np.mean(each):.1%} of {len(each)}")


def notes(split: str) -> None:
    """Each note is altered once, up or down, in a score of which one note in eight is."""
    takes, rng = ssvd(split), np.random.default_rng(0)
    for durations in ("rounded", "all equal"):
        outcomes: dict[str, list[bool]] = defaultdict(list)
        for take in takes:
            passage, in_tune = take.passage, np.abs(take.errors) <= IN_TUNE_SEMITONES
            if durations == "all equal":
                passage = passage_from(passage.pitches, np.full(len(passage), 0.5))
            outcomes["in tune, called correct"] += list(_called(_assess(take, passage), "correct")[in_tune])
            for first in range(ALTERED_EVERY):
                steps = np.zeros(len(passage))
                steps[first::ALTERED_EVERY] = rng.choice([-3, -2, -1, -1, 1, 1, 2, 3], len(steps[first::ALTERED_EVERY]))
                found = _assess(take, replace(passage, pitches=passage.pitches + steps))
                wrong, missed = _called(found, "wrong_pitch"), _called(found, "missed")
                for name, altered in (("2 or 3", np.abs(steps) > 1), ("1", np.abs(steps) == 1)):
                    outcomes[f"altered by {name}, called wrong"] += list(wrong[altered])
                    outcomes[f"altered by {name}, called wrong or missed"] += list((wrong | missed)[altered])
                    outcomes[f"altered by {name} and sung in tune, called wrong"] += list(wrong[altered & in_tune])
        print(f"SSVD, {len(takes)} takes, durations {durations}")
        _print(dict(sorted(outcomes.items())))


def _as_tone(exam: Exam) -> Assessment:
    """The singer's pitch track played as a plain tone, and heard again."""
    voiced, frames = ~np.isnan(exam.track.pitch), np.arange(len(exam.track.pitch))
    at = np.arange(round(len(frames) * FRAME_S * RATE)) / (FRAME_S * RATE)
    phase = 2 * np.pi * np.cumsum(hertz(np.interp(at, frames[voiced], exam.track.pitch[voiced]))) / RATE
    tone = np.interp(at, frames, voiced) * (np.sin(phase) + np.sin(2 * phase) / 2 + np.sin(3 * phase) / 4) / 4
    return assess_singing(Audio(tone.astype(np.float32), RATE), exam.passage)


def grades(split: str) -> None:
    def from_track(exam: Exam) -> Assessment:
        return assess_track(exam.track, exam.passage)

    def marks(exams: list[Exam], assess: Callable[[Exam], Assessment]) -> Floats:
        return np.array([assess(exam).score for exam in exams], np.float64)

    def agreement(exams: list[Exam], scores: Floats, mark: int) -> float:
        return float(np.mean(np.where([exam.passed for exam in exams], scores >= mark, scores < mark)))

    train, exams = mast("train"), mast(split)
    train_scores = marks(train, from_track)
    # Agreement is flat over several points, so the mark is the middle of the best stretch, not a chance peak.
    agreements = [agreement(train, train_scores, mark) for mark in range(100)]
    mark = int(np.convolve(agreements, np.ones(PASS_MARK_STRETCH), "same").argmax())
    graded = [index for index, exam in enumerate(exams) if exam.grade]
    for name, assess in (("pitch tracks", from_track), ("resynthesised as tones", _as_tone)):
        scores = marks(exams, assess)
        rank = spearmanr(np.nan_to_num(scores[graded]), [exams[index].grade for index in graded])[0]
        medians = [float(np.nanmedian(scores[[exam.grade == grade for exam in exams]])) for grade in (1, 2, 3, 4)]
        print(f"MAST, {len(exams)} {name}: pass or fail {agreement(exams, scores, mark):.3f} at {mark} (from train)")
        print(f"  rank correlation {rank:.3f}, {np.isnan(scores).sum()} refused, median by grade {np.round(medians)}")


def _clips(label: str, split: str) -> list[Audio]:
    rows = [row for row in SOURCES.index("dance/audio_class") if row["label"] == label]
    return [audio_of(row) for row in rows[split == "test" :: 3][:40]]


def _joined(*pieces: NDArray[np.floating]) -> Audio:
    return Audio(np.concatenate(pieces).astype(np.float32), RATE)


def detours(split: str) -> None:
    """Each note should be found where it is in the plain take, or be missed if it was cut out."""
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for take, speech in zip(ssvd(split), _clips("speech", split), strict=False):
        samples, pause = _heard(take)[0].samples, np.zeros(RATE // 2)
        onsets_s = np.array([note.heard_s for note in _assess(take, take.passage).notes], np.float64)
        sung = np.flatnonzero(~np.isnan(onsets_s))
        if not len(sung):
            continue
        back_s, middle_s = onsets_s[sung[[len(sung) // 2 - 4, len(sung) // 2]]]
        first, talk = samples[: round(middle_s * RATE)], speech.samples * samples.std() / speech.samples.std()
        again_s = middle_s + len(pause) / RATE
        cases = {
            "talk before and after": (_joined(talk, samples, talk), onsets_s + speech.duration_s),
            "a stop": (_joined(first, *[pause] * 10, samples[len(first) :]), onsets_s + 5 * (onsets_s >= middle_s)),
            "a restart": (_joined(first, pause, samples), onsets_s + again_s),
            "four notes again": (
                _joined(first, pause, samples[round(back_s * RATE) :]),
                onsets_s + (again_s - back_s) * (onsets_s >= back_s),
            ),
            "the first half": (_joined(first), np.where(onsets_s < middle_s, onsets_s, np.nan)),
        }
        for name, (audio, expected_s) in cases.items():
            found = assess_singing(audio, take.passage)
            heard_s = np.array([note.heard_s for note in found.notes], np.float64)
            right = np.where(np.isnan(expected_s), _called(found, "missed"), abs(heard_s - expected_s) < SAME_ONSET_S)
            outcomes[name] += list(right[sung])
    print("SSVD takes cut and joined: notes placed as in the plain take")
    _print(outcomes)


def _playback(take: SightSinging, timbre: str, *, chords: bool) -> Floats:
    """In the singer's own key and time, which is the hardest to tell from them."""
    seconds, onsets_s = _heard(take)[0].duration_s, take.onsets_s
    pitches = take.passage.pitches + np.rint(take.key)
    if chords:
        return backing.accompany(onsets_s, pitches, timbre, seconds=seconds)
    return backing.play(onsets_s, np.diff(onsets_s, append=onsets_s[-1] + 1), pitches, timbre, seconds=seconds)


def refusals(split: str) -> None:
    takes, rng = ssvd(split), np.random.default_rng(0)

    def tally(name: str, assessments: Iterable[Assessment]) -> None:
        print(f"  {name}:", dict(Counter(each.doubt.code if each.doubt else "assessed" for each in assessments)))

    print("Reasons for refusal")
    tally("the right piece", (_assess(take, take.passage) for take in takes))
    others = [(take, takes[(index + step) % len(takes)]) for index, take in enumerate(takes) for step in (3, 7)]
    tally("another piece", (_assess(take, other.passage) for take, other in others if other.target != take.target))
    for label in ("speech", "effect"):
        tally(label, map(assess_singing, _clips(label, split), (take.passage for take in takes)))
    clicks = (backing.clicks(seconds=15, hertz=rng.uniform(400, 2000), bpm=rng.uniform(60, 160)) for _ in range(8))
    tally("synthetic clicks", (assess_singing(backing.in_room(each, rng), takes[0].passage) for each in clicks))
    for timbre in backing.TIMBRES:
        played = ((_playback(take, timbre, chords=index % 2 == 1), take) for index, take in enumerate(takes[:8]))
        tally(
            f"synthetic {timbre}", (assess_singing(backing.in_room(each, rng), take.passage) for each, take in played)
        )


def leakage(split: str) -> None:
    """Two notes in ten are silenced, and the whole part plays under the voice, half the time with chords."""
    outcomes: dict[str, list[bool]] = defaultdict(list)
    rng = np.random.default_rng(0)
    for index, take in enumerate(take for take in ssvd(split) if take.is_well_paired):
        voice, timbre = _heard(take)[0].samples.copy(), list(backing.TIMBRES)[index // 2 % len(backing.TIMBRES)]
        level, left_out = voice.std(), np.isin(np.arange(len(take.passage)) % 10, (5, 6))
        bounds = np.append(np.rint((take.onsets_s - 0.03) * RATE).astype(np.intp), len(voice))
        for note in np.flatnonzero(left_out):
            voice[bounds[note] : bounds[note + 1]] = 0
        played = _playback(take, timbre, chords=index % 2 == 1)
        leak = backing.in_room(played + backing.clicks(seconds=len(played) / RATE), rng).samples
        for leak_db in (-np.inf, *LEAK_DB):
            found = assess_singing(_joined(voice + leak * 10 ** (leak_db / 20) * level / leak.std()), take.passage)
            correct, in_tune = _called(found, "correct"), np.abs(take.errors) <= IN_TUNE_SEMITONES
            outcomes[f"{leak_db} dB, left out but called correct"] += list(correct[left_out])
            outcomes[f"{leak_db} dB, sung in tune and called correct"] += list(correct[in_tune & ~left_out])
    print("SSVD takes mixed with synthetic playback")
    _print(outcomes)


def speed(split: str) -> None:
    takes = ssvd(split)[:12]
    minutes = sum(take.audio.duration_s for take in takes) / 60
    whole = sum(cpu_s(assess_singing, take.audio, take.passage) for take in takes) / minutes
    tracking = sum(cpu_s(track_pitch, take.audio) for take in takes) / minutes
    print(f"SSVD: {whole:.2f} CPU seconds a minute, {whole / tracking:.2f} times what swift-f0 takes alone")
    rng = np.random.default_rng(0)
    for length in (1, 19):
        passage = passage_from(np.rint(rng.uniform(60, 72, 160 * length)), rng.choice([0.25, 0.5], 160 * length))
        audio = sing(passage)
        seconds = cpu_s(assess_singing, audio, passage)
        tracemalloc.start()
        correct = _called(assess_singing(audio, passage), "correct").mean()
        megabytes = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        print(
            f"  synthetic, {length} min, {len(passage)} notes: {seconds:.2f} s, {megabytes:.0f} MB, {correct:.1%} right"
        )


def main() -> None:
    parts = {part.__name__: part for part in (notes, grades, detours, refusals, leakage, speed)}
    parser = parser_of(__doc__, parts)
    parser.add_argument("--train", action="store_true", help="measure on the takes that settings were chosen on")
    options = parser.parse_args()
    warm_up()
    for name in options.parts:
        parts[name]("train" if options.train else "test")


if __name__ == "__main__":
    main()
