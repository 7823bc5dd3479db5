"""Trains the network that marks notes."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, interpolate

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S, PitchTrack, track_pitch
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.sources import Sources, heard
from mused_engine.networks.running import Network
from mused_engine.networks.training import FrameNetwork, Report, fit
from mused_engine.singing.sounds import voice_of
from mused_engine.singing.transcription.cues import BANDS, HIGHEST_HZ, cues_of
from mused_engine.singing.transcription.neural import OFFSET, ON_PITCH, ONSET, OUTPUTS, SOUNDING, notes_of
from mused_engine.singing.transcription.training.humming import made_up_hum
from mused_engine.singing.transcription.training.takes import Take, learned_and_held_out, recorded, transposed

COPIES, MADE_UP_HUMS, REAL_HUMS = 4, 110, 80
WIDTH, DILATIONS = 64, (1, 2, 4, 8, 1, 2, 4, 16, 1)
FIRST_STEPS, SECOND_STEPS, BATCH, FRAMES = 1200, 1800, 16, 256
ONSET_BLUR_S, OFFSET_BLUR_S, PITCH_BLUR = 0.022, 0.03, 0.4
"""About as far as two careful labels differ."""
LOSS_WEIGHTS = {ONSET: 4.0, OFFSET: 2.0, SOUNDING: 0.7, ON_PITCH: 0.7}
STRETCH = 1.35


@dataclass(frozen=True, eq=False)
class Heard:
    cues: Singles
    track: PitchTrack

    @classmethod
    def of(cls, samples: Singles) -> "Heard":
        track = track_pitch(Audio(samples, RATE), highest_hz=HIGHEST_HZ)
        return cls(cues_of(samples, track), track)


def trained_weights(sources: Sources, *, report: Report) -> bytes:
    """Real hums have no marked notes, so the half-trained network marks them, and then learns from altered copies."""
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    lessons = marked_lessons(sources, rng)
    network = FrameNetwork(
        lessons[0].shape[1] - len(OUTPUTS), len(OUTPUTS), width=WIDTH, dilations=DILATIONS, dropout=0.1
    )
    teach(network, lessons, rng, steps=FIRST_STEPS, report=report)
    marker = Network.of(network.saved())
    lessons += [lesson(hum, notes_of(marker(hum.cues), voice_of(hum.track))) for hum in real_hums(sources)]
    teach(network, lessons, rng, steps=SECOND_STEPS, report=report)
    return network.saved()


def marked_lessons(sources: Sources, rng: np.random.Generator) -> list[Singles]:
    takes = learned_and_held_out(sources)[0]
    altered = [recorded(transposed(take, rng.uniform(-6, 4)), sources, rng) for take in takes * (COPIES - 1)]
    hums = [made_up_hum(rng) for _ in range(MADE_UP_HUMS)]
    hums[::2] = [recorded(hum, sources, rng) for hum in hums[::2]]
    return [_lesson_from(take) for take in takes + altered + hums]


def real_hums(sources: Sources) -> list[Heard]:
    rows = sources.hums("train")
    return [Heard.of(heard(row)) for row in rows[:: len(rows) // REAL_HUMS]]


def _lesson_from(take: Take) -> Singles:
    return lesson(Heard.of(take.samples), take.notes)


def lesson(sound: Heard, notes: Floats) -> Singles:
    """For each frame, the cues and then the right outputs."""
    times_s, pitch = sound.track.times_s, sound.track.pitch
    marks = np.zeros((len(times_s), len(OUTPUTS)))
    for onset_s, offset_s, note_pitch in notes:
        for output, time_s, blur_s in ((ONSET, onset_s, ONSET_BLUR_S), (OFFSET, offset_s, OFFSET_BLUR_S)):
            near = slice(max(int(time_s / FRAME_S) - 6, 0), int(time_s / FRAME_S) + 8)
            marks[near, output] = np.maximum(marks[near, output], _bell((times_s[near] - time_s) / blur_s))
        within = slice(round(onset_s / FRAME_S), round(offset_s / FRAME_S))
        marks[within, SOUNDING] = 1
        marks[within, ON_PITCH] = np.nan_to_num(_bell((pitch[within] - note_pitch) / PITCH_BLUR))
    return np.hstack([sound.cues, marks]).astype(np.float32)


def _bell(deviations: Floats) -> Floats:
    return np.exp(-np.minimum(deviations**2, 40) / 2)


def teach(
    network: FrameNetwork,
    lessons: list[Singles],
    rng: np.random.Generator,
    *,
    steps: int,
    report: Report,
) -> None:
    frames = torch.from_numpy(np.concatenate(lessons))
    weights = torch.tensor([LOSS_WEIGHTS[output] for output in OUTPUTS])

    def next_loss() -> torch.Tensor:
        cues, marks = _batch(frames, rng)
        with torch.autocast("cpu"):
            outputs = network(cues)
        return binary_cross_entropy_with_logits(outputs.float(), marks, weights)

    fit(network, next_loss, steps=steps, rate=4e-3, decay=0.1, report=report)


def _batch(frames: torch.Tensor, rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    """Excerpts at other tempi, through other equalisers, and with a stretch of their bands hidden."""
    places = rng.uniform(0, len(frames) - STRETCH * FRAMES - 1, (BATCH, 1))
    places = places + STRETCH ** rng.uniform(-1, 1, (BATCH, 1)) * np.arange(FRAMES)
    before, share = torch.from_numpy(places.astype(np.int64)), torch.from_numpy(places % 1).float()[..., None]
    # Half of the excerpts take the nearest frame, since blending smooths a sound as no microphone does.
    share[::2] = share[::2].round()
    batch = torch.lerp(frames[before], frames[before + 1], share)
    batch[..., :BANDS] += interpolate(0.25 * torch.randn(BATCH, 1, 6), BANDS, mode="linear")
    shown = (torch.arange(BANDS) - BANDS * torch.rand(BATCH, 1, 1)).abs() > 14 * torch.rand(BATCH, 1, 1) - 5
    batch[..., : 2 * BANDS] *= shown.repeat(1, 1, 2)
    return batch[..., : -len(OUTPUTS)], batch[..., -len(OUTPUTS) :]
