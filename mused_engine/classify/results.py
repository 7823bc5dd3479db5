"""What classifying says. The database stores it as JSON, so this module imports nothing heavy."""

from typing import Literal, get_args

import msgspec

from mused_engine.errors import Notice

VERSION = 1
"""Of descriptions and of the models that read them. Cached descriptions of another version must be made again."""

Method = Literal["linear", "dbn", "dbn-plain", "hmm-predictor"]
METHODS: tuple[Method, ...] = get_args(Method)
Choice = Literal["auto", Method]

MIN_TRACKS, MIN_GROUPS = 3, 2
"""For each label: something to learn from while something else is held out."""
SURE_SHARE = 0.8
"""Of the held-out answers above a model's "unsure" threshold, at least this share were right."""

Emotion = Literal[
    "amazement", "solemnity", "tenderness", "nostalgia", "calmness", "power", "joyful_activation", "tension", "sadness"
]
EMOTIONS: tuple[Emotion, ...] = get_args(Emotion)

SoundClass = Literal["speech", "music", "effect", "silence"]
SOUND_CLASSES: tuple[SoundClass, ...] = get_args(SoundClass)
SegmentMethod = Literal["hmm-discriminative", "hmm-predictor"]
SEGMENT_METHODS: tuple[SegmentMethod, ...] = get_args(SegmentMethod)


class MethodReport(msgspec.Struct, frozen=True):
    """Measured on tracks whose whole group was held out."""

    method: Method
    accuracy: float
    balanced_accuracy: float  # the mean over labels
    confusion: tuple[tuple[int, ...], ...]  # [true label][answer], in the order of Report.labels
    unsure_below: float  # 1 where the method is never right often enough to be sure
    sure_share: float  # of tracks, those that got a sure answer


class Report(msgspec.Struct, frozen=True):
    labels: tuple[str, ...]  # those learnt, sorted
    tracks: int
    groups: int
    folds: int
    methods: tuple[MethodReport, ...]
    encoder: str | None  # the id of the encoder that the linear model needs
    notices: tuple[Notice, ...] = ()  # such as a label that was left out, and what to add

    def best_first(self) -> list[MethodReport]:
        """`auto` means the first. With few tracks methods often tie, and the less often unsure is of more use."""
        return sorted(self.methods, key=lambda each: (-each.balanced_accuracy, -each.sure_share))


class Guess(msgspec.Struct, frozen=True):
    label: str
    probability: float


class Prediction(msgspec.Struct, frozen=True):
    guesses: tuple[Guess, ...]  # every label, best first
    unsure: bool


class EncoderCard(msgspec.Struct, frozen=True):
    name: str  # on the hub, or of the folder that it came from
    id: str  # a digest of its files


class Segment(msgspec.Struct, frozen=True):
    start_s: float
    end_s: float
    label: SoundClass


class Segmentation(msgspec.Struct, frozen=True):
    duration_s: float
    segments: tuple[Segment, ...]  # from start to end with no gaps; neighbours differ in label
    envelope: tuple[float, ...]  # peaks from 0 to 1 of up to 4,000 equal stretches, for drawing
    method: SegmentMethod
    version: int
