from mused_engine.fingering.finger import finger
from mused_engine.score.formats import read_jianpu_score


def piece(right, left=None, key="D"):
    lines = f"QR: {right} |\nQL: {left} |" if left else f"Q: {right} |"
    return read_jianpu_score(f"D: {key}\nP: 4/4\n{lines}").score


def tones(score, instrument="guzheng", **options):
    notes = sorted(finger(score, instrument=instrument, **options).notes, key=lambda n: [*map(int, n.id.split("."))])
    return [tone for note in notes for tone in note.tones]


def strokes(score, **options):
    return " ".join(tone.stroke or "-" for tone in tones(score, **options))
