import numpy as np
import pytest
from playwright.sync_api import expect

from mused_engine.audio.decode import Audio, decode
from tests.browser.steps import expect_title, fill, follow, log_in, press
from tests.shared_data import DATA, needs_shared_data
from tests.synth import wav_bytes

RATE = 16000
NOTE_STRINGS = """() => {
    window.named = [];
    const heading = document.querySelector("main [role=status] p");
    new MutationObserver(() => window.named.push(Number(heading.textContent.match(/\\d+/)[0])))
        .observe(heading, { characterData: true, childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def hum_file(tmp_path_factory):
    """Chromium reads it each time that the microphone is opened."""
    return tmp_path_factory.mktemp("microphone") / "plucks.wav"


def pluck(pitch):
    times_s = np.arange(2 * RATE) / RATE
    hz = 440 * 2 ** ((pitch - 69) / 12)
    return sum(0.2 / n * np.sin(2 * np.pi * n * hz * times_s) * np.exp(-n * times_s) for n in range(1, 6))


def play_to_microphone(hum_file, samples):
    hum_file.write_bytes(wav_bytes(Audio(samples.astype(np.float32), RATE)))


def test_tuner_finds_the_string_and_says_which_way_to_turn(page, server, hum_file):
    play_to_microphone(hum_file, np.concatenate([pluck(38 - 0.3), pluck(86), pluck(57 + 0.2)]))
    log_in(page, server, "student", "/guzheng/tuner")
    press(page, "Start tuning")
    for words in ("String 21 · D2Too low. Tighten", "String 1 · D6In tune", "String 13 · A3Too high. Loosen"):
        expect(page.get_by_role("status")).to_contain_text(words)
    expect(page.get_by_text("1 of 21 in tune.")).to_be_visible()
    press(page, "String 11 · D4")
    expect(page.get_by_role("status")).to_contain_text("That is far off")
    press(page, "Reference tone")
    page.get_by_label("Tuning", exact=True).select_option("G")
    expect(page.get_by_text("raise strings 4, 9, 14, and 19")).to_be_visible()


@needs_shared_data
def test_tuner_names_each_string_of_a_real_guzheng(page, server, hum_file):
    """Each is plucked while the one before still rings."""
    apart = int(1.5 * RATE)
    samples = np.zeros(24 * apart)
    for index, path in enumerate(sorted((DATA / "guzheng" / "audio").glob("string*.flac"))):
        sound = decode(path, max_seconds=10).samples
        samples[index * apart :][: len(sound)] += sound
    play_to_microphone(hum_file, samples)
    log_in(page, server, "student", "/guzheng/tuner")
    expect(page.get_by_text("0 of 21 in tune.")).to_be_visible()
    page.evaluate(NOTE_STRINGS)
    press(page, "Start tuning")
    page.wait_for_timeout(1000 * 22 * apart / RATE)
    assert page.evaluate("window.named") == list(range(1, 22))


def test_teacher_goes_from_the_course_to_a_sign_to_an_assigned_drill(page, server):
    log_in(page, server, "teacher", "/library")
    page.get_by_role("link", name="Course, drills, signs and tuner").click()
    follow(page, "1.3 Gou, the middle finger")
    expect_title(page, "Guzheng 1.3 Gou, the middle finger")
    expect(page.get_by_text("let the bass ring")).to_be_visible()
    follow(page.get_by_role("main"), "Guzheng")
    follow(page, "Signs")
    card = page.get_by_role("article", name="摇指")
    press(card, "Hear it")
    expect(card.get_by_role("img", name="Sheet music")).to_be_visible()
    follow(card, "Practise")
    press(page, "Another drill")
    expect(page.get_by_text("Tremolo drill, level 1, no. 2")).to_be_visible()
    press(page, "Assign")
    press(page, "New class")
    fill(page, {"Name": "Beginners"})
    press(page, "Create")
    expect(page.get_by_label("Title")).to_have_value("Tremolo drill, level 1, no. 2")
