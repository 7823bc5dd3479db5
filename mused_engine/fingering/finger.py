"""Fingering a score."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from mused_engine.errors import InputError
from mused_engine.fingering import rules
from mused_engine.fingering.attacks import Attack, Moment, players_of
from mused_engine.fingering.chain import Model, decode
from mused_engine.fingering.guzheng import GuzhengHand, guzheng_hands
from mused_engine.fingering.piano import PianoHand, piano_hands
from mused_engine.fingering.result import (
    STROKES,
    FingeredNote,
    FingeredTone,
    Fingering,
    Instrument,
    Lock,
    Method,
    with_locks,
)
from mused_engine.fingering.trained import read_weights, shipped_weights, version_of
from mused_engine.guzheng.instrument import Tuning, tuning_of
from mused_engine.score.model import Score

METHODS: dict[Instrument, tuple[Method, ...]] = {"guzheng": ("bilstm", "hmm", "rules"), "piano": ("bilstm", "hmm")}
"""The first is the default."""
DOUBTFUL_BELOW = {"guzheng": 0.8, "piano": 0.5}
"""Pianists disagree more than guzheng editors do, so the same bar would flag most of a piano piece."""
_MAX_NOTICES = 20


def finger(
    score: Score,
    *,
    instrument: Instrument,
    key: str | None = None,
    method: Method | None = None,
    locked: Mapping[str, Lock] = MappingProxyType({}),
    weights: bytes | None = None,
) -> Fingering:
    """Finger the score around the marks written in it and those `locked`, which are keyed by "part.line.note".

    `key` is the guzheng's tuning, and `weights` come from `retrain`. A note that cannot be played gets a notice.
    """
    method = method or METHODS[instrument][0]
    model, version = _model(instrument, method, weights)
    players = players_of(with_locks(score, locked) if locked else score, instrument)
    if not players:
        raise InputError("nothing_to_finger", "The score has no notes to finger.")
    tuning = tuning_of(score, key) if instrument == "guzheng" else None
    for hand in hands_of(players, tuning):
        hand.assign(*decode(hand.chain, model))

    attacks = [attack for moments in players for moment in moments for attack in moment]
    problems = {attack.problem.message: attack.problem for attack in attacks if attack.problem}
    notices = tuple(problems.values())[:_MAX_NOTICES]
    return Fingering(instrument, method, version, tuning.name if tuning else None, _notes(attacks, instrument), notices)


def hands_of(players: list[list[Moment]], tuning: Tuning | None) -> Sequence[GuzhengHand | PianoHand]:
    """A guzheng's hands, or with no tuning a piano's."""
    if tuning:
        return [hand for moments in players for hand in guzheng_hands(moments, tuning)]
    return [hand for moments in players for hand in piano_hands(moments)]


def _model(instrument: Instrument, method: Method, weights: bytes | None) -> tuple[Model, str]:
    if method not in METHODS[instrument]:
        methods = ", ".join(METHODS[instrument])
        message = f'This instrument has no fingering method "{method}". Choose one of {methods}.'
        raise InputError("unknown_fingering_method", message, method=method, methods=methods)
    if method == "rules":
        return rules.rules, rules.VERSION
    weights = shipped_weights(instrument) if weights is None else weights
    trained = read_weights(weights, instrument)
    return trained.hmm if method == "hmm" else trained.bilstm, version_of(weights)


def _notes(attacks: list[Attack], instrument: Instrument) -> tuple[FingeredNote, ...]:
    by_note: dict[str, list[tuple[int, FingeredTone, Attack]]] = defaultdict(list)
    for attack in attacks:
        tone = attack.fingered or FingeredTone(attack.pitch, attack.hand)
        for ties, (id_, index) in enumerate(attack.places):
            by_note[id_].append((index, replace(tone, held=True) if ties else tone, attack))
    notes = []
    for id_, found in by_note.items():
        tones = tuple(tone for _, tone, _ in sorted(found, key=lambda each: each[0]))
        struck = [attack for _, tone, attack in found if not tone.held]
        probability = round(min(attack.probability for _, _, attack in found), 3)
        given = bool(struck) and all(_is_given(attack, instrument) for attack in struck)
        notes.append(
            FingeredNote(id_, tones, probability, bool(struck) and probability < DOUBTFUL_BELOW[instrument], given)
        )
    return tuple(notes)


def _is_given(attack: Attack, instrument: Instrument) -> bool:
    keeps_finger = attack.fingered is not None and attack.fingered.finger == attack.finger
    return keeps_finger or (instrument == "guzheng" and any(mark in STROKES for mark in attack.marks))
