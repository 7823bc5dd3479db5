from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mused.cli import vocabularies
from mused.cli.fingering import INSTRUMENTS
from mused.cli.output import ending_on_error, say

if TYPE_CHECKING:
    from mused_engine.corpus.sources import Sources
    from mused_engine.fingering.result import Instrument


def _sources_in(_context: click.Context, _parameter: click.Parameter, folder: Path) -> "Sources":
    from mused_engine.corpus.sources import Sources

    return Sources(folder)


data_argument = click.argument(
    "sources", metavar="DATA", type=click.Path(exists=True, file_okay=False, path_type=Path), callback=_sources_in
)
to_option = click.option(
    "--to",
    type=click.Path(path_type=Path),
    help="A folder, or a file for a model of one file. By default, replace the shipped weights.",
)


@click.group()
def train() -> None:
    """Train a model."""


train.add_command(vocabularies.tags)


def _rebuild(shipped: Sequence[Path], to: Path | None, make: Callable[[], Sequence[bytes]]) -> None:
    """`make` gives the contents of each of the `shipped` files."""
    with ending_on_error():
        paths = shipped if to is None else [to]
        if to and (len(shipped) > 1 or to.is_dir()):
            paths = [to / path.name for path in shipped]
        paths[0].parent.mkdir(parents=True, exist_ok=True)  # First, so that a wrong path costs no training.
        for path, contents in zip(paths, make(), strict=True):
            path.write_bytes(contents)
            say(f"{path}: trained")


def _report(line: str) -> None:
    click.echo(line, err=True)


@train.command()
@to_option
def plucks(to: Path | None) -> None:
    """Rebuild the network that hears guzheng plucks, from synthetic playing. It takes a few minutes."""
    from mused_engine.guzheng.listening.plucks import WEIGHTS
    from mused_engine.guzheng.listening.training import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(report=_report)])


@train.command()
@data_argument
@to_option
def search(sources: "Sources", to: Path | None) -> None:
    """Rebuild the models of hum search, from the hums in DATA/singing. It takes about four minutes."""
    from mused_engine.search.model import FILES
    from mused_engine.search.training.fitting import trained_weights

    _rebuild(FILES, to, lambda: trained_weights(sources, report=_report))


@train.command()
@data_argument
@to_option
def emotion(sources: "Sources", to: Path | None) -> None:
    """Rebuild the emotion model from Emotify, in DATA/dance/emotion."""
    from mused_engine.classify.emotion import EMOTION
    from mused_engine.classify.training.emotify import emotion_weights

    _rebuild([EMOTION], to, lambda: [emotion_weights(sources)])


@train.command()
@data_argument
@to_option
def genres(sources: "Sources", to: Path | None) -> None:
    """Rebuild the example DBN for four genres and its report from Emotify, in DATA/dance/emotion."""
    from mused_engine.classify.model import GENRES, GENRES_REPORT
    from mused_engine.classify.training.emotify import genre_weights

    _rebuild([GENRES, GENRES_REPORT], to, lambda: genre_weights(sources))


@train.command()
@data_argument
@to_option
def segmenter(sources: "Sources", to: Path | None) -> None:
    """Rebuild the models that tell speech from music. It needs fluidsynth and espeak-ng, and takes a few minutes."""
    from mused_engine.classify.segmenting import PREDICTORS, SCORER
    from mused_engine.classify.training.lessons import draw_lessons
    from mused_engine.classify.training.segmenter import trained_weights

    _rebuild([PREDICTORS, SCORER], to, lambda: trained_weights(draw_lessons(sources), report=_report))


@train.command()
@data_argument
@to_option
def melody(sources: "Sources", to: Path | None) -> None:
    """Rebuild the networks that follow the melody of a mix. It needs fluidsynth, and takes about ten minutes."""
    from mused_engine.dance.melody.salience import FOLLOWING_WEIGHTS, HEARING_WEIGHTS
    from mused_engine.dance.melody.training.fitting import trained_weights

    _rebuild([HEARING_WEIGHTS, FOLLOWING_WEIGHTS], to, lambda: trained_weights(sources, report=_report))


@train.command()
@data_argument
@to_option
def harmony(sources: "Sources", to: Path | None) -> None:
    """Rebuild the network that hears chords and keys. It needs fluidsynth, and takes about six minutes."""
    from mused_engine.dance.harmony.hearing import WEIGHTS
    from mused_engine.dance.harmony.training.fitting import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(sources, report=_report)])


@train.command()
@data_argument
@to_option
def pentatonic(sources: "Sources", to: Path | None) -> None:
    """Rebuild the network that tells a tune's gong tone and mode."""
    from mused_engine.dance.harmony.pentatonic import WEIGHTS
    from mused_engine.dance.harmony.training.modes import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(sources, report=_report)])


@train.command()
@data_argument
@to_option
def sections(sources: "Sources", to: Path | None) -> None:
    """Rebuild the networks that find where sections start. It needs fluidsynth, and takes a few minutes."""
    from mused_engine.dance.structure.boundaries import FIRST_WEIGHTS, SECOND_WEIGHTS
    from mused_engine.dance.structure.training import trained_weights

    _rebuild([FIRST_WEIGHTS, SECOND_WEIGHTS], to, lambda: trained_weights(sources, report=_report))


@train.command()
@data_argument
@to_option
def rhythm(sources: "Sources", to: Path | None) -> None:
    """Rebuild the networks that find beats, bars and metre. It needs fluidsynth, and takes about ten minutes."""
    from mused_engine.dance.rhythm.tracking import FRAME_WEIGHTS, PERIOD_WEIGHTS
    from mused_engine.dance.rhythm.training.fitting import trained_weights

    _rebuild([FRAME_WEIGHTS, PERIOD_WEIGHTS], to, lambda: trained_weights(sources, report=_report))


@train.command()
@data_argument
@to_option
def neural_notes(sources: "Sources", to: Path | None) -> None:
    """Rebuild the network that finds sung notes. It takes about three minutes."""
    from mused_engine.singing.transcription.neural import WEIGHTS
    from mused_engine.singing.transcription.training.network import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(sources, report=_report)])


@train.command()
@data_argument
@to_option
def cepstral_notes(sources: "Sources", to: Path | None) -> None:
    """Rebuild the HMMs and the 4-gram model that recognise sung notes."""
    from mused_engine.singing.transcription.cepstral import WEIGHTS
    from mused_engine.singing.transcription.training.hmms import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(sources, report=_report)])


@train.command()
@data_argument
@click.option("--instrument", "instruments", type=click.Choice(INSTRUMENTS), multiple=True, default=INSTRUMENTS)
@click.option("--to", type=click.Path(file_okay=False, path_type=Path), help="By default, replace the shipped weights.")
def fingering(sources: "Sources", instruments: tuple["Instrument", ...], to: Path | None) -> None:
    """Rebuild the fingering models from DATA/guzheng_fingering and DATA/piano_fingering."""
    from mused_engine.fingering.trained import SHIPPED
    from mused_engine.fingering.training.fitting import train_guzheng, train_piano
    from mused_engine.fingering.training.printed import read_corpus

    folder = to or SHIPPED
    with ending_on_error():
        folder.mkdir(parents=True, exist_ok=True)
        for instrument in instruments:
            pieces = read_corpus(sources.folder, instrument)
            chains = [chain for piece in pieces for chain in piece.chains]
            trained = train_guzheng(chains) if instrument == "guzheng" else train_piano(chains)
            path = folder / f"{instrument}.safetensors"
            path.write_bytes(trained.to_bytes())
            say(f"{path}: trained on {len(pieces)} pieces")
