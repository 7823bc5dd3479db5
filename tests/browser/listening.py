"""What the player hands to the audio clock."""

LISTEN = """
    window.contexts = new Set();
    window.sung = new Map();
    const { start, stop } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        contexts.add(this.context);
        sung.set(this, { when, pitch: Math.round(69 + 12 * Math.log2(this.frequency.value / 440)) });
        start.call(this, when);
    };
    OscillatorNode.prototype.stop = function (when) {
        if (when < sung.get(this)?.when) sung.delete(this);
        stop.call(this, when);
    };
"""


def notes_heard(page, count):
    """The next notes that the voice sings, each with its `when` and `pitch`."""
    page.wait_for_function("count => sung.size >= count", arg=count)
    return page.evaluate("[...sung.values()]")[:count]


def pitches_heard(page, count):
    return [note["pitch"] for note in notes_heard(page, count)]
