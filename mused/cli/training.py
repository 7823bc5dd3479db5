from collections.abc import Callable, Sequence
from pathlib import Path

import click
import msgspec

from mused.cli import vocabularies
from mused.cli.output import cause_of, say
from mused_engine.errors import InputError

data_argument = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
to_option = click.option(
    "--to",
    type=click.Path(path_type=Path),
    help="A file, or a folder for a model of several files. By default, replace the shipped weights.",
)


@click.group()
def train() -> None:
    """Train a model."""


train.add_command(vocabularies.tags)


def _rebuild(shipped: Sequence[Path], to: Path | None, make: Callable[[], Sequence[bytes]]) -> None:
    """`make` gives the contents of each of the `shipped` files."""
    try:
        paths = shipped if to is None else [to]
        if to and len(shipped) > 1:
            to.mkdir(exist_ok=True)
            paths = [to / path.name for path in shipped]
        for path, contents in zip(paths, make(), strict=True):
            path.write_bytes(contents)
            say(f"{path}: trained")
    except (InputError, OSError) as error:
        raise click.ClickException(cause_of(error).message) from error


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
def search(data: Path, to: Path | None) -> None:
    """Rebuild the models of hum search, from the hums in DATA/singing. It takes about four minutes."""
    from mused_engine.search.model import FILES
    from mused_engine.search.training.fitting import trained_weights

    _rebuild(FILES, to, lambda: trained_weights(data, report=_report))


@train.command()
@data_argument
@to_option
def emotion(data: Path, to: Path | None) -> None:
    """Rebuild the emotion model from Emotify, in DATA/dance/emotion."""
    from mused_engine.classify.emotify import emotion_weights
    from mused_engine.classify.emotion import EMOTION
    from mused_engine.dance.corpus.sources import Sources

    _rebuild([EMOTION], to, lambda: [emotion_weights(Sources(data).index("dance/emotion"))])


@train.command()
@data_argument
@to_option
def genres(data: Path, to: Path | None) -> None:
    """Rebuild the example DBN for four genres and its report from Emotify, in DATA/dance/emotion."""
    from mused_engine.classify.emotify import trained_genres
    from mused_engine.classify.model import GENRES, GENRES_REPORT
    from mused_engine.dance.corpus.sources import Sources

    def make() -> list[bytes]:
        trained = trained_genres(Sources(data).index("dance/emotion"))
        return [trained.models["dbn"].to_bytes(), msgspec.json.encode(trained.report)]

    _rebuild([GENRES, GENRES_REPORT], to, make)


@train.command()
@data_argument
@to_option
def segmenter(data: Path, to: Path | None) -> None:
    """Rebuild the models that tell speech from music. It needs fluidsynth and espeak-ng, and takes a few minutes."""
    from mused_engine.classify.segment_training import trained_weights
    from mused_engine.classify.segmenting import PREDICTORS, SCORER
    from mused_engine.dance.corpus.lessons import draw_lessons

    _rebuild([PREDICTORS, SCORER], to, lambda: trained_weights(draw_lessons(data), report=_report))


@train.command()
@data_argument
@to_option
def melody(data: Path, to: Path | None) -> None:
    """Rebuild the networks that follow the melody of a mix. It needs fluidsynth, and takes about ten minutes."""
    from mused_engine.dance.melody.salience import FOLLOWING_WEIGHTS, HEARING_WEIGHTS
    from mused_engine.dance.melody.training import trained_weights

    _rebuild([HEARING_WEIGHTS, FOLLOWING_WEIGHTS], to, lambda: trained_weights(data, report=_report))


@train.command()
@data_argument
@to_option
def harmony(data: Path, to: Path | None) -> None:
    """Rebuild the network that hears chords and keys. It needs fluidsynth, and takes about six minutes."""
    from mused_engine.dance.harmony.hearing import WEIGHTS
    from mused_engine.dance.harmony.training.fitting import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(data, report=_report)])


@train.command()
@data_argument
@to_option
def pentatonic(data: Path, to: Path | None) -> None:
    """Rebuild the network that tells a tune's gong tone and mode."""
    from mused_engine.dance.harmony.pentatonic import WEIGHTS
    from mused_engine.dance.harmony.training.modes import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(data, report=_report)])


@train.command()
@data_argument
@to_option
def sections(data: Path, to: Path | None) -> None:
    """Rebuild the networks that find where sections start. It needs fluidsynth, and takes a few minutes."""
    from mused_engine.dance.structure.boundaries import FIRST_WEIGHTS, SECOND_WEIGHTS
    from mused_engine.dance.structure.training import trained_weights

    _rebuild([FIRST_WEIGHTS, SECOND_WEIGHTS], to, lambda: trained_weights(data, report=_report))


@train.command()
@data_argument
@to_option
def rhythm(data: Path, to: Path | None) -> None:
    """Rebuild the networks that find beats, bars and metre. It needs fluidsynth, and takes about ten minutes."""
    from mused_engine.dance.corpus.sources import Sources
    from mused_engine.dance.rhythm.tracking import FRAME_WEIGHTS, PERIOD_WEIGHTS
    from mused_engine.dance.rhythm.training import trained_weights

    _rebuild([FRAME_WEIGHTS, PERIOD_WEIGHTS], to, lambda: trained_weights(Sources(data), report=_report))


@train.command()
@data_argument
@to_option
def neural_notes(data: Path, to: Path | None) -> None:
    """Rebuild the network that finds sung notes. It takes about three minutes."""
    from mused_engine.dance.corpus.sources import Sources
    from mused_engine.singing.transcription.neural import WEIGHTS
    from mused_engine.singing.transcription.training.network import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(Sources(data), report=_report)])


@train.command()
@data_argument
@to_option
def cepstral_notes(data: Path, to: Path | None) -> None:
    """Rebuild the HMMs and the 4-gram model that recognise sung notes."""
    from mused_engine.dance.corpus.sources import Sources
    from mused_engine.singing.transcription.cepstral import WEIGHTS
    from mused_engine.singing.transcription.training.hmms import trained_weights

    _rebuild([WEIGHTS], to, lambda: [trained_weights(Sources(data), report=_report)])
