import itertools
from dataclasses import replace

import numpy as np
import pytest
import torch

from mused_engine.errors import InputError
from mused_engine.fingering import piano
from mused_engine.fingering import strokes as guzheng
from mused_engine.fingering.attacks import players_of
from mused_engine.fingering.chain import decode
from mused_engine.fingering.finger import finger, hands_of
from mused_engine.fingering.hmm import count_hmm
from mused_engine.fingering.result import Lock
from mused_engine.fingering.retraining import Example, retrain
from mused_engine.fingering.trained import read_weights, shipped_weights
from mused_engine.fingering.training.fitting import matches
from mused_engine.fingering.training.network import Network
from mused_engine.fingering.training.practice_tunes import taught_chains
from mused_engine.fingering.training.printed import read_corpus
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.score.model import Mark
from tests.engine.fingering.pieces import piece, strokes
from tests.shared_data import DATA, needs_shared_data


def chain_of(notes, instrument):
    [hand] = hands_of(players_of(piece(notes), instrument), TUNINGS["D"] if instrument == "guzheng" else None)
    return hand.chain


def shipped(instrument):
    return read_weights(shipped_weights(instrument), instrument)


@pytest.mark.parametrize("instrument", ["guzheng", "piano"])
def test_numpy_runs_the_network_as_torch_does(instrument):
    chain, trained = chain_of("5,/ 5/ 3// 3// 5/ [1 1'] 4", instrument), shipped(instrument)
    with torch.no_grad():
        fields = (torch.tensor(field)[None] for field in (chain.features, chain.links))
        expected = Network.of(trained.network)(*fields)[0]
    np.testing.assert_allclose(trained.run_network(chain), expected.numpy(), atol=1e-4)


def test_probabilities_are_those_of_counting_every_playable_path():
    chain, model = chain_of("1 2&2 5 3", "piano"), shipped("piano").bilstm
    odds = np.exp(model(chain)) * ~chain.forbidden * chain.given[:, None]
    totals = np.zeros((4, 5))
    for path in itertools.product(range(5), repeat=4):
        totals[range(4), path] += odds[range(4), (0, *path[:-1]), path].prod()
    labels, probabilities = decode(chain, model)
    np.testing.assert_allclose(probabilities, totals[range(4), labels] / totals[0].sum())


@pytest.mark.parametrize("order", [1, 2])
def test_sequences_sampled_from_an_hmm_keep_the_rules_that_it_counted(order):
    rng = np.random.default_rng(0)
    symbols, labels = count_hmm(taught_chains(100, rng), guzheng.SYMBOL_COUNT, order=order).sample(100, 16, rng)
    chains = [chain for pair in zip(symbols, labels, strict=True) if (chain := guzheng.sampled_chain(*pair, rng))]
    rises = np.concatenate([guzheng.observed(chain)[0][1:][chain.given[1:, guzheng.PI]] for chain in chains])
    assert len(rises) > 10
    assert np.mean(rises == 0) > 0.75


def falling_tunes(count):
    """A school that plays every falling step off the beat with the index."""
    rng = np.random.default_rng(count)
    scale = ["5,", "6,", "1", "2", "3", "5", "6", "1'"]
    for _ in range(count):
        score = piece(" ".join(f"{scale[top]}/ {scale[top - 1]}/" for top in rng.integers(1, 8, 4)))
        yield Example(score, {f"0.0.{index}": Lock(Mark.TIAO) for index in (1, 3, 5, 7)})


def test_retraining_learns_a_schools_habit_and_forgets_no_standard_figure():
    told = []
    result = retrain(list(falling_tunes(12)), progress=told.append)
    assert (result.corrections, result.accuracy_before, result.better, told[-1]) == (48, 0, True, 1)
    assert result.accuracy_after > 0.7
    assert strokes(piece("6/ 5/ 3/ 2/ 1 -"), weights=result.weights).startswith("tuo tiao tuo tiao")
    assert strokes(piece("5,/ 5/ 2/ 3// 3// 5 -"), weights=result.weights).startswith("gou tuo mo tuo pi")
    assert finger(piece("1 - - -"), instrument="guzheng", weights=result.weights).version == result.version


def test_retraining_on_what_the_model_already_proposes_is_no_better():
    score = piece(" | ".join(["5,/ 5/ 3/ 5/ 5,/ 5/ 3/ 5/"] * 4))
    confirmed = {note.id: Lock(note.tones[0].stroke) for note in finger(score, instrument="guzheng").notes}
    result = retrain([Example(score, confirmed)])
    assert (result.accuracy_before, result.better) == (1, False)


def test_retraining_refuses_too_few_corrections_and_counts_no_unconfirmed_mark():
    examples = [replace(example, score=piece("1/&mo 2/&tuo " * 4)) for example in falling_tunes(2)]
    with pytest.raises(InputError, match=r"needs 30 .* there are 8"):
        retrain(examples)


def piano_table(folder, row):
    (folder / "piano_fingering").mkdir()
    (folder / "piano_fingering/a.csv").write_text(f"onset_beats,grace_offset,dur_beats,midi,hand,finger\n{row}")
    return folder


def test_one_note_is_too_few_to_favour_any_finger(tmp_path):
    [printed] = read_corpus(piano_table(tmp_path, "0,0,1,60,R,1"), "piano")
    assert np.ptp(count_hmm(printed.chains, piano.SYMBOL_COUNT, order=2).transitions) == 0


def test_a_table_with_an_impossible_onset_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv does not have"):
        read_corpus(piano_table(tmp_path, "1e30,0,1,60,R,1"), "piano")


@needs_shared_data
@pytest.mark.parametrize(("instrument", "least"), [("guzheng", 0.9), ("piano", 0.65)])
def test_shipped_weights_match_what_they_learned_from(instrument, least):
    chains = [chain for printed in read_corpus(DATA / "guzheng", instrument) for chain in printed.chains]
    matched, marks = matches(chains, shipped(instrument).bilstm)
    assert matched / marks > least
