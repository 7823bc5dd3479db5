"""Trains the salience networks on real voices and rendered instruments, over rendered accompaniment."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from mused_engine.arrays import Singles
from mused_engine.audio.spectra import padded
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.effects import mixed, produced
from mused_engine.corpus.sources import Sources
from mused_engine.dance.melody import salience
from mused_engine.dance.melody.salience import FRAME_S, PITCHES, SEMITONES, STEPS
from mused_engine.dance.melody.training.mixes import LABEL_S, SILENT, UNKNOWN, Lead, Songs, played_lead, sung_leads
from mused_engine.networks.training import FrameNetwork, Report, fit

EXAMPLES, EXAMPLE_S = 1800, 7.2
PLAYED_SHARE = 0.4
LEAD_DB = (-5, 4, 11)
"""The lead's level over its accompaniment: least, likeliest and most."""
ROUNDS = ((1200, 6e-3), (3300, 5e-3))
"""The steps and the highest learning rate of each."""
BATCH, FRAMES = 6, 80
HEARD = 16
"""What the first network tells the second about each semitone."""
BLUR_SEMITONES = 0.17


@dataclass(frozen=True, eq=False)
class Example:
    spectra: NDArray[np.float16]
    pitches: Singles  # a MIDI number, SILENT or UNKNOWN
    onsets: Singles  # from 0 to 1, or UNKNOWN


def trained_weights(sources: Sources, *, report: Report) -> tuple[bytes, bytes]:
    """For the hearing network and the following one."""
    rng = np.random.default_rng(0)
    report("Mixing the examples")
    examples = examples_from(sources, rng)
    torch.manual_seed(0)
    networks = Networks()
    for steps, rate in ROUNDS:
        train(networks, examples, rng, steps=steps, rate=rate, report=report)
    return networks.hearing.saved(), networks.following.saved()


def examples_from(sources: Sources, rng: np.random.Generator) -> list[Example]:
    songs = Songs.of(sources, "train")
    voices = [list(sung_leads(sources, "train", (corpus,))) for corpus in ("mirqbsh", "ioacas", "ssvd")]
    bands, examples = [], []
    for number in range(EXAMPLES):
        if number < PLAYED_SHARE * EXAMPLES:
            tune, rest = songs.excerpt(EXAMPLE_S, rng)
            lead, band = played_lead(tune, EXAMPLE_S, rng), songs.band(rest, EXAMPLE_S, rng)
            bands.append(band)
        else:
            corpus = voices[rng.choice(3, p=[0.5, 0.2, 0.3])]
            lead, band = _varied(one_of(corpus, rng), rng), one_of(bands, rng)
        examples.append(_example(lead, band, rng))
    return examples


def _varied(voice: Lead, rng: np.random.Generator) -> Lead:
    """Hums lie lower than most songs, so they are raised more often than lowered."""
    semitones = rng.triangular(-3, 0, 10)
    spare_s = len(voice.pitches) * LABEL_S - EXAMPLE_S * 2 ** (semitones / 12)
    return voice.replayed(np.full(round(EXAMPLE_S / LABEL_S), semitones), rng.uniform(0, max(spare_s, 0)))


def _example(lead: Lead, band: Singles, rng: np.random.Generator) -> Example:
    samples = mixed(lead.samples, band, below_db=rng.triangular(*LEAD_DB) if rng.random() < 0.93 else 60)
    spectra = salience.spectrogram(padded(produced(samples, rng) if rng.random() < 0.5 else samples))
    times_s = np.arange(len(spectra), dtype=np.float64) * FRAME_S
    pitches = lead.pitches_at(times_s)
    pitches[(pitches > 0) & (pitches != pitches.clip(PITCHES[0], PITCHES[-1]))] = UNKNOWN
    onsets = np.full(len(times_s), UNKNOWN)
    if lead.onsets_s is not None:
        onsets = (1.5 - np.abs(times_s[:, None] - FRAME_S / 2 - lead.onsets_s).min(axis=1) / FRAME_S).clip(0, 1)
    return Example(spectra.astype(np.float16), pitches.astype(np.float32), onsets.astype(np.float32))


class Networks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = salience.hearing_inputs(salience.spectrogram(padded(np.ones(1, np.float32)))).shape[-1]
        context = salience.following_inputs(np.zeros((SEMITONES, 1, HEARD), np.float32)).shape[-1]
        self.hearing = FrameNetwork(inputs, HEARD, width=32, dilations=(1, 2))
        self.following = FrameNetwork(HEARD + context, STEPS + 1, width=24, dilations=(1, 3, 9, 18, 1))

    def forward(self, spectra: list[Singles]) -> tuple[torch.Tensor, torch.Tensor]:
        """The outputs of each network: (batch, semitones, frames, outputs)."""
        with torch.autocast("cpu"):
            heard = self.hearing(torch.from_numpy(np.stack([salience.hearing_inputs(each) for each in spectra])))
            context = np.stack([salience.following_inputs(each) for each in heard.detach().float().numpy()])
            followed = self.following(torch.cat([heard, torch.from_numpy(context).bfloat16()], dim=-1))
        return heard.float(), followed.float()


def train(
    networks: Networks,
    examples: list[Example],
    rng: np.random.Generator,
    *,
    steps: int,
    rate: float,
    report: Report,
) -> None:
    def next_loss() -> torch.Tensor:
        batch = [examples[index] for index in rng.integers(len(examples), size=BATCH)]
        cuts = [(each, slice(at := rng.integers(len(each.pitches) - FRAMES), at + FRAMES)) for each in batch]
        pitches = torch.from_numpy(np.stack([each.pitches[cut] for each, cut in cuts]))
        onsets = torch.from_numpy(np.stack([each.onsets[cut] for each, cut in cuts]))
        heard, followed = networks([each.spectra[cut].astype(np.float32) for each, cut in cuts])
        first, second = heard[..., :STEPS], heard[..., :STEPS] + followed[..., :STEPS]
        onset_loss = _onset_loss(followed[..., STEPS], pitches, onsets)
        return 0.3 * _pitch_loss(first, pitches) + _pitch_loss(second, pitches) + onset_loss

    fit(networks, next_loss, steps=steps, rate=rate, decay=0.02, report=report)


def _pitch_loss(outputs: torch.Tensor, pitches: torch.Tensor) -> torch.Tensor:
    """Silence is one more class, whose logit is 0."""
    logits = nn.functional.pad(outputs.transpose(1, 2).flatten(2), (0, 1))
    distances = ((pitches[..., None] - torch.from_numpy(PITCHES).float()) / BLUR_SEMITONES).clamp(-7, 7)
    near = torch.softmax(-distances.square() / 2, dim=-1) * (pitches > 0)[..., None]
    targets = torch.cat([near, (pitches == SILENT)[..., None]], dim=-1)
    return -(targets * logits.log_softmax(dim=-1)).sum(dim=-1).mean()


def _onset_loss(outputs: torch.Tensor, pitches: torch.Tensor, onsets: torch.Tensor) -> torch.Tensor:
    """Only the semitone that has the melody is asked whether its note is starting."""
    semitones = (pitches.round().long() - salience.LOWEST).clamp(0, SEMITONES - 1)
    asked = ((pitches > 0) & (onsets >= 0)).float()
    logits = outputs.gather(1, semitones[:, None])[:, 0]
    return nn.functional.binary_cross_entropy_with_logits(logits, onsets.clamp(min=0), asked)
