from itertools import pairwise

import numpy as np
import pytest

from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.dance.sound import sound_of
from mused_engine.dance.structure import sections_of, sections_of_score
from mused_engine.dance.written import rhythm_of_score
from mused_engine.score.formats import read_jianpu_score

RATE = 16000
NO_RHYTHM = Rhythm((), (), None, None, ())
STRAINS = {
    "A": "1 2 3 5 | 6 5 3 2 | 3 5 6 1' | 5 3 2 3 | 5 6 5 3 | 2 3 1 6, | 5, 6, 2 3 | 1 - - - |",
    "B": "1'. 2'/ 3' 1' | 2' 7 5 6 | 4' 3'/ 2'/ 1' 6 | 7 1' 2' 5' | 3'. 1'/ 4' 2' | 6 7 1' 4 | 5 3' 2' 7 | 1' - - - |",
}


def in_form(form):
    return read_jianpu_score(f"D: C\nP: 4/4\nJ: 120\nQ: {' '.join(STRAINS[letter] for letter in form)}").score


@pytest.mark.parametrize("form", ["AABB", "ABAB", "AABA"])
def test_strains_are_found_and_repeats_share_a_letter(form):
    score = in_form(form)
    rhythm = rhythm_of_score(score)
    expected = tuple(Span(16 * place, 16 * place + 16, letter) for place, letter in enumerate(form))
    assert sections_of_score(score, rhythm, ()) == expected
    assert sections_of(Features(sound_of(score)), rhythm, ()) == expected


def test_without_beats_the_sections_still_run_from_start_to_end():
    sections = sections_of(Features(sound_of(in_form("AABB"))), NO_RHYTHM, ())
    assert (sections[0].start_s, sections[-1].end_s) == (0, 64)
    assert all(one.end_s == following.start_s for one, following in pairwise(sections))
    assert min(abs(section.start_s - 32) for section in sections) < 3


@pytest.mark.parametrize("seconds", [0.001, 0.1, 7])
@pytest.mark.parametrize("level", [0, 1])
def test_a_short_clip_is_one_section(seconds, level):
    samples = np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)
    assert sections_of(Features(Audio(samples, RATE)), NO_RHYTHM, ()) == (Span(0, seconds, "A"),)
