from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.fields import NoticeField, id_field
from apps.dance.models import Label, Source, StoredEncoder, Vocabulary
from apps.dance.models.vocabularies import MAX_NAME_LENGTH
from apps.dance.vocabularies import selectors
from apps.dance.vocabularies.services import MAX_LABELS
from apps.jobs.api import JobSerializer
from apps.recordings.api import RecordingSerializer
from mused_engine.classify.results import METHODS, MIN_TRACKS


class NamesSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    name_zh = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True, default="")


class NewVocabularySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    labels = serializers.ListField(child=serializers.CharField(max_length=MAX_NAME_LENGTH), max_length=MAX_LABELS)


class MethodChoiceSerializer(serializers.Serializer[Any]):
    method = serializers.ChoiceField(["auto", *METHODS])


class LabelSerializer(serializers.ModelSerializer[Label]):
    tracks = serializers.IntegerField(read_only=True, help_text="How many a teacher has tagged with it.")

    class Meta:
        model = Label
        fields = read_only_fields = ["id", "name", "name_zh", "tracks"]


class MethodResultSerializer(serializers.Serializer[Any]):
    method = serializers.ChoiceField(METHODS)
    accuracy = serializers.FloatField()
    balanced_accuracy = serializers.FloatField(help_text="The mean over labels, by which the best is chosen.")
    sure_share = serializers.FloatField(help_text="Of the held-out tracks, those that got an answer other than unsure.")
    confusion = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()), help_text="[true label][answer]"
    )


class LearntLabelSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The label may have been removed since.")
    name = serializers.CharField(help_text="As it was then.")


class TrainingSerializer(serializers.Serializer[Any]):
    source = serializers.ChoiceField(Source.choices)  # type: ignore[assignment]
    created_at = serializers.DateTimeField()
    labels = LearntLabelSerializer(many=True, source="learnt_labels")
    tracks = serializers.IntegerField(source="report.tracks")
    groups = serializers.IntegerField(source="report.groups")
    folds = serializers.IntegerField(source="report.folds")
    methods = MethodResultSerializer(many=True, source="report.methods")
    notices = serializers.ListField(child=NoticeField(), source="report.notices")


class VocabularySerializer(serializers.ModelSerializer[Vocabulary]):
    """Its context holds the request and the school's encoder."""

    labels = LabelSerializer(many=True, read_only=True)
    job = JobSerializer(read_only=True, allow_null=True, help_text="The latest training.")
    training = TrainingSerializer(read_only=True, allow_null=True, help_text="The last that succeeded.")
    method = serializers.ChoiceField(["auto", *METHODS], read_only=True, help_text="The teachers' choice.")
    method_in_use = serializers.SerializerMethodField(help_text="Null until it is trained, or trained again.")
    usable_methods = serializers.SerializerMethodField(help_text="Best first. A change of encoder can rule one out.")
    min_tracks = serializers.SerializerMethodField(help_text="For a label to be learnt.")
    can_cancel = serializers.SerializerMethodField()
    can_delete = serializers.SerializerMethodField()

    class Meta:
        model = Vocabulary
        fields = read_only_fields = [
            *("id", "name", "name_zh", "ready_made", "labels", "job", "training", "method", "method_in_use"),
            *("usable_methods", "min_tracks", "can_cancel", "can_delete"),
        ]

    @extend_schema_field(serializers.ChoiceField(METHODS, allow_null=True))
    def get_method_in_use(self, vocabulary: Vocabulary) -> str | None:
        classifier = selectors.classifier_of(vocabulary, self.context["encoder"])
        return classifier.method if classifier else None

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(METHODS)))
    def get_usable_methods(self, vocabulary: Vocabulary) -> list[str]:
        return [classifier.method for classifier in selectors.usable_classifiers(vocabulary, self.context["encoder"])]

    def get_min_tracks(self, vocabulary: Vocabulary) -> int:
        return MIN_TRACKS

    def get_can_cancel(self, vocabulary: Vocabulary) -> bool:
        return vocabulary.job is not None and vocabulary.job.owner_id == self.context["request"].user.pk

    def get_can_delete(self, vocabulary: Vocabulary) -> bool:
        return selectors.may_delete(self.context["request"].user, vocabulary)


class TagChoiceSerializer(serializers.Serializer[Any]):
    label = id_field(allow_null=True, help_text="Null where none of the labels fits.")  # type: ignore[assignment]


class QueuePlaceSerializer(serializers.Serializer[Any]):
    skip = serializers.IntegerField(min_value=0, max_value=10**6, default=0, help_text="How many you have passed over.")


class QueuedTrackSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    title = serializers.CharField()
    recording = RecordingSerializer()


class TaggingQueueSerializer(serializers.Serializer[Any]):
    untagged = serializers.IntegerField()
    track = QueuedTrackSerializer(allow_null=True)


class EncoderSourceSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(max_length=500, help_text="A name on the model hub, or a folder on the server.")  # type: ignore[assignment]
    is_folder = serializers.BooleanField(default=False)


class EncoderSerializer(serializers.ModelSerializer[StoredEncoder]):
    class Meta:
        model = StoredEncoder
        fields = read_only_fields = ["name", "size_bytes"]


class EncoderStateSerializer(serializers.Serializer[Any]):
    in_use = EncoderSerializer(allow_null=True)
    job = JobSerializer(allow_null=True, help_text="Your latest attempt to add one.")
