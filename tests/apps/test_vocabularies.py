import uuid
from dataclasses import dataclass

import numpy as np
import pytest
from django.core.files.base import ContentFile
from django.db import transaction

from apps.dance.models import Cut, KeptDescription, Label, Suggestion, Track, Vocabulary
from apps.dance.vocabularies import encoders, track_tags
from apps.dance.vocabularies.ready_made import install_ready_made
from apps.dance.vocabularies.tagging import describe_track, tags_for
from apps.recordings.models import Recording
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.classify.results import EncoderCard
from mused_engine.errors import InputError
from tests.apps.steps import refusal, run_jobs, stored_files
from tests.sounds import RATE, played
from tests.synth import wav_bytes


@pytest.fixture(autouse=True)
def quick_methods(monkeypatch):
    """The engine's tests train the deep networks, which take seconds each."""
    monkeypatch.setattr("mused_engine.classify.learning.METHODS", ("linear", "hmm-predictor"))


def analysed(client, audio, title="Track", **fields):
    recording = Recording(owner=client.user, duration_s=audio.duration_s)
    recording.original.save(str(recording.pk), ContentFile(wav_bytes(audio)))
    track = Track.objects.create(owner=client.user, title=title, recording=recording, **fields)
    with transaction.atomic():
        describe_track(track, Features(audio))()
    return track


@dataclass
class Sounds:
    """A vocabulary, as one teacher uses it."""

    client: object
    id: int
    labels: dict

    @property
    def url(self):
        return f"/api/vocabularies/{self.id}"

    def tag(self, track, label, client=None):
        return (client or self.client).put(f"/api/tracks/{track.pk}/tags/{self.id}", {"label": self.labels.get(label)})

    def add(self, kind, seeds):
        tracks = [analysed(self.client, played(kind, seed), f"{kind} {seed}") for seed in seeds]
        for track in tracks:
            self.tag(track, kind)
        return tracks

    def train(self):
        assert self.client.post(f"{self.url}/train").status_code == 200
        run_jobs()
        return self.client.get(self.url).json()

    def suggestion(self, track):
        suggestions = self.client.get(f"/api/tracks/{track.pk}/tags").json()["suggestions"]
        return next((each for each in suggestions if each["vocabulary"] == self.id), None)


@pytest.fixture
def sounds(teacher):
    made = teacher.post("/api/vocabularies", {"name": "Sounds", "labels": ["flute", "bass", "bell"]}).json()
    return Sounds(teacher, made["id"], {label["name"]: label["id"] for label in made["labels"]})


@pytest.fixture
def tagged(sounds):
    return [*sounds.add("flute", range(3)), *sounds.add("bass", range(3))]


def shown(track):
    return [(tag.name, tag.confirmed) for tag in track_tags.shown_tags(Track.objects.get(pk=track.pk))]


def test_a_new_school_has_four_untrained_vocabularies_and_a_working_example(teacher):
    install_ready_made()
    teacher.delete(f"/api/labels/{Label.objects.get(name='Piano').pk}")
    install_ready_made()

    listed = teacher.get("/api/vocabularies").json()

    assert [(each["name_zh"], len(each["labels"]), each["method_in_use"]) for each in listed] == [
        ("乐器", 11, None),
        ("民族风格", 5, None),
        ("戏曲剧种", 8, None),
        ("节目类型", 10, None),
        ("音乐流派", 4, "dbn"),
    ]
    assert (listed[0]["training"], listed[-1]["training"]["source"]) == (None, "shipped")
    ((name, guesses),) = tags_for(Features(played("flute", 0))).items()
    assert (name, sorted(dict(guesses))) == ("genre", ["classical", "electronic", "pop", "rock"])
    assert sum(dict(guesses).values()) == pytest.approx(1, abs=0.001)


def test_the_examples_guess_is_given_on_request_and_kept_out_of_the_table(teacher):
    install_ready_made()
    track, rock = analysed(teacher, played("flute", 0)), Label.objects.get(name="Rock")
    track.suggestions.update(label=rock)

    assert teacher.get(f"/api/tracks/{track.pk}/tags").json()["suggestions"][0]["label"] == rock.pk
    assert teacher.get("/api/tracks").json()["results"][0]["tags"] == []
    assert teacher.get("/api/tracks/filters").json()["tags"] == []
    assert teacher.get("/api/tracks", {"tag": rock.pk}).json()["count"] == 0


def test_training_measures_each_method_and_then_tags_the_other_tracks(teacher, sounds, tagged):
    sounds.add("bell", [0])
    earlier = analysed(teacher, played("bass", 7))

    trained = sounds.train()

    training = trained["training"]
    assert ([label["name"] for label in training["labels"]], training["tracks"]) == (["bass", "flute"], 6)
    assert [each["confusion"] for each in training["methods"]] == [[[3, 0], [0, 3]]] * 2
    assert [each["params"] for each in training["notices"]] == [{"label": "bell", "missing": 2}]
    assert trained["method_in_use"] == sounds.suggestion(earlier)["method"] == "linear"
    assert (shown(earlier), shown(analysed(teacher, played("flute", 7)))) == ([("bass", False)], [("flute", False)])
    exported = teacher.get("/api/tracks/file/csv").content.decode().splitlines()[1:]
    assert {row.rpartition(",")[2] for row in exported} == {"flute", "bass", "bell", "flute?", "bass?"}

    teacher.put(f"{sounds.url}/method", {"method": "hmm-predictor"})
    assert sounds.suggestion(earlier) is None
    run_jobs()
    assert sounds.suggestion(earlier)["method"] == "hmm-predictor"


def test_a_teachers_tag_outlasts_training_and_analysis(teacher, sounds, tagged, django_assert_num_queries):
    odd, neither = (analysed(teacher, played("flute", seed)) for seed in (7, 8))
    sounds.tag(odd, "bell")
    sounds.tag(neither, None)

    sounds.train()
    describe_track(odd, Features(played("flute", 7)))()

    assert sounds.suggestion(odd)["label"] == sounds.suggestion(neither)["label"] == sounds.labels["flute"]
    assert (shown(odd), shown(neither)) == ([("bell", True)], [])
    assert set(Track.objects.filter(track_tags.showing(sounds.labels["flute"]))) == set(tagged[:3])
    with django_assert_num_queries(3):
        assert sum(len(track_tags.shown_tags(track)) for track in track_tags.with_tags(Track.objects.all())) == 7
    teacher.delete(f"/api/tracks/{odd.pk}/tags/{sounds.id}")
    assert odd in Track.objects.filter(track_tags.showing(sounds.labels["flute"]))


def test_a_renamed_label_keeps_what_was_learnt_and_a_removed_one_is_never_suggested(teacher, sounds, tagged):
    sounds.train()
    teacher.put(f"/api/labels/{sounds.labels['flute']}", {"name": "Dizi"})
    teacher.delete(f"/api/labels/{sounds.labels['bass']}")

    assert [label for label, _ in tags_for(Features(played("flute", 7)))["Sounds"]] == ["Dizi"]
    assert (shown(tagged[-1]), shown(analysed(teacher, played("bass", 7)))) == ([], [])
    assert refusal(teacher.post(f"{sounds.url}/labels", {"name": "ＤＩＺＩ"})) == (409, "tag_name_taken")


def test_too_few_tags_are_refused_at_once(teacher, sounds):
    sounds.add("flute", range(3))
    sounds.add("bass", range(2))
    assert refusal(teacher.post(f"{sounds.url}/train")) == (400, "tags_too_few_tracks")


def test_a_cancelled_training_leaves_the_last_one_in_use(teacher, sounds, tagged):
    before = sounds.train()["training"]
    sounds.add("bell", range(3))

    teacher.post(f"/api/jobs/{teacher.post(f'{sounds.url}/train').json()['job']['id']}/cancel")
    run_jobs()

    assert teacher.get(sounds.url).json()["training"] == before


def test_copies_and_cuts_from_one_lesson_are_validated_together(teacher, sounds, tagged):
    quieter_and_trimmed = Audio(played("flute", 0).samples[RATE // 2 :] / 4, RATE)
    sounds.tag(analysed(teacher, quieter_and_trimmed), "flute")
    lesson = uuid.uuid4()
    for track in sounds.add("bell", range(3)):
        Cut.objects.create(origin=lesson, track=track, start_s=0, end_s=5)

    training = sounds.train()["training"]

    assert (training["tracks"], training["groups"]) == (7, 6)
    assert [(each["code"], each["params"]) for each in training["notices"]] == [
        ("tags_single_source", {"label": "bell"})
    ]


def test_the_least_certain_track_that_you_may_hear_is_offered_first(teacher, other_teacher, sounds, tagged):
    analysed(teacher, played("flute", 7), "Clear")
    analysed(teacher, Audio(played("flute", 8).samples + played("bass", 8).samples, RATE), "Both")
    analysed(other_teacher, played("bell", 0), "Private", shared=False)
    sounds.train()

    queue = [teacher.get(f"{sounds.url}/queue?skip={skip}").json() for skip in range(3)]

    assert [each["track"] and each["track"]["title"] for each in queue] == ["Both", "Clear", None]
    assert queue[0]["untagged"] == 2


def test_similar_tracks_are_of_the_same_kind(tagged):
    assert set(track_tags.similar_tracks(tagged[0], Track.objects.all(), top=2)) == set(tagged[1:3])
    assert track_tags.similar_tracks(tagged[0], Track.objects.none()) == []


def test_any_teacher_may_tag_a_shared_track_but_only_its_owner_overrules_another(teacher, other_teacher, sounds):
    track = analysed(teacher, played("flute", 0))
    assert sounds.tag(track, "bass", other_teacher).status_code == 200
    assert sounds.tag(track, "flute").status_code == 200
    assert refusal(sounds.tag(track, "bell", other_teacher)) == (403, "tag_locked")
    assert other_teacher.get(f"/api/tracks/{track.pk}/tags").json()["tags"][0]["locked"]


def test_deleting_a_vocabulary_and_the_tracks_leaves_no_files(teacher, sounds, tagged):
    sounds.train()
    assert teacher.delete(sounds.url).status_code == 204
    Recording.objects.all().delete()
    assert (stored_files(), Suggestion.objects.count()) == ([], 0)


def test_an_analysis_that_a_training_overtakes_gets_the_new_suggestion(teacher, sounds, tagged):
    track = analysed(teacher, played("bass", 7))
    save = describe_track(track, Features(played("bass", 7)))
    sounds.train()
    save()
    run_jobs()
    assert shown(track) == [("bass", False)]


def test_descriptions_and_models_of_another_version_are_not_used(teacher, sounds, tagged):
    sounds.train()
    KeptDescription.objects.update(version=0)
    Vocabulary.objects.get().training.classifiers.update(version=0)

    assert (teacher.get(sounds.url).json()["method_in_use"], tags_for(Features(played("bass", 7)))) == (None, {})
    assert sounds.train()["method_in_use"] == "linear"
    assert not KeptDescription.objects.filter(version=0).exists()


@dataclass
class MadeUpEncoder:
    card: EncoderCard

    def embed(self, audio):
        return np.resize(np.float32(np.diff(audio.samples).std()), len(self.card.id))


@pytest.fixture
def hub(monkeypatch):
    def fetch(source, folder):
        if source == "nobody/nothing":
            raise InputError("encoder_unreachable", "No such model.", name=source)
        folder.mkdir()
        (folder / "name").write_text(source)
        return EncoderCard(source, source)

    monkeypatch.setattr(encoders, "fetch_encoder", fetch)
    monkeypatch.setattr(encoders, "load_encoder", lambda at: MadeUpEncoder(EncoderCard("", (at / "name").read_text())))


def test_a_change_of_encoder_sets_aside_what_was_learnt_with_the_last(administrator, hub, sounds, tagged):
    def use(source):
        administrator.put("/api/encoder", {"source": source})
        run_jobs()
        return administrator.get("/api/encoder").json()

    def methods():
        return administrator.get(sounds.url).json()["usable_methods"], sounds.suggestion(tagged[0])["method"]

    use("made/first")
    sounds.train()
    assert methods() == (["linear", "hmm-predictor"], "linear")

    failed = use("nobody/nothing")
    assert (failed["in_use"]["name"], failed["job"]["error"]["code"]) == ("made/first", "encoder_unreachable")

    use("made/the-second")
    assert methods() == (["hmm-predictor"], "hmm-predictor")
    sounds.train()
    assert set(KeptDescription.objects.values_list("encoder", flat=True)) == {"made/the-second"}
    assert tags_for(Features(played("bass", 7)))["Sounds"][0][0] == "bass"

    administrator.delete("/api/encoder")
    run_jobs()
    assert methods() == (["hmm-predictor"], "hmm-predictor")
    assert sounds.train()["method_in_use"] == "linear"
    assert not [path for path in stored_files() if "encoder" in path.name]
