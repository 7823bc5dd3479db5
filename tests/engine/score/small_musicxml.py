"""MusicXML files in a line or two. A duration is in quarter notes unless the file sets other divisions."""

from mused_engine.score.formats import read_score


def note(pitch="C4", duration=4, more="", *, voice=1, staff=1, before=""):
    """`pitch` is such as C4 or F#5, or None for a rest."""
    head = "<rest/>"
    if pitch:
        alter = pitch.count("#") - pitch.count("b")
        head = f"<pitch><step>{pitch[0]}</step><alter>{alter}</alter><octave>{pitch[-1]}</octave></pitch>"
    length = "" if duration is None else f"<duration>{duration}</duration>"
    return f"<note>{before}{head}{length}<voice>{voice}</voice><staff>{staff}</staff>{more}</note>"


def backup(duration):
    return f"<backup><duration>{duration}</duration></backup>"


def attributes(content):
    return f"<attributes>{content}</attributes>"


def direction(content, more=""):
    return f"<direction><direction-type>{content}</direction-type>{more}</direction>"


def words(text):
    return direction(f"<words>{text}</words>")


def document(*measures, name="Song", heading=""):
    body = "".join(f'<measure number="{number}">{each}</measure>' for number, each in enumerate(measures, 1))
    listed = f'<part-list><score-part id="P1"><part-name>{name}</part-name></score-part></part-list>'
    return f'<score-partwise>{heading}{listed}<part id="P1">{body}</part></score-partwise>'


def read(*measures, **fields):
    return read_score(document(*measures, **fields).encode(), "song.musicxml")
