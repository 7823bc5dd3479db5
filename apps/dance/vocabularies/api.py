from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import IsAdministrator, Teaches, user_of
from apps.core.parsing import parse
from apps.dance.models import Label, Track, Vocabulary
from apps.dance.selectors import tracks_visible_to
from apps.dance.vocabularies import selectors, serializers, services, track_tags
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.jobs.selectors import jobs_visible_to


class Vocabularies(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Vocabulary]):
    """The school's sets of labels, and what each has learnt."""

    permission_classes = [Teaches]
    serializer_class = serializers.VocabularySerializer
    queryset = Vocabulary.objects.none()
    pagination_class = None

    def get_queryset(self) -> QuerySet[Vocabulary]:
        return selectors.vocabularies()

    def get_serializer_context(self) -> dict[str, Any]:
        describing = getattr(self, "swagger_fake_view", False)  # The API's schema is made without a database.
        return {"request": self.request, "encoder": None if describing else selectors.school_encoder()}

    @extend_schema(request=serializers.NewVocabularySerializer)
    def create(self, request: Request) -> Response:
        form = parse(serializers.NewVocabularySerializer, request.data)
        made = services.add_vocabulary(owner=user_of(request), **form)
        return Response(self.get_serializer(self.get_queryset().get(pk=made.pk)).data, 201)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        if job := self.get_object().job:
            wait_if_asked(request, job)
        return super().retrieve(request)

    @extend_schema(request=serializers.NamesSerializer)
    def update(self, request: Request, pk: str) -> Response:
        services.rename_vocabulary(self.get_object(), **parse(serializers.NamesSerializer, request.data))
        return self.retrieve(request)

    def destroy(self, request: Request, pk: str) -> Response:
        """With its tags. Only for its maker or an administrator, and never a ready-made one."""
        if not selectors.may_delete(user_of(request), vocabulary := self.get_object()):
            raise PermissionDenied
        services.delete_vocabulary(vocabulary)
        return Response(status=204)

    @extend_schema(request=serializers.NamesSerializer)
    @action(methods=["post"], detail=True)
    def labels(self, request: Request, pk: str) -> Response:
        services.add_label(self.get_object(), **parse(serializers.NamesSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def train(self, request: Request, pk: str) -> Response:
        """Learn from the teachers' tags, measure each method, and suggest tags for every track."""
        services.start_training(self.get_object(), owner=user_of(request))
        return self.retrieve(request)

    @extend_schema(request=serializers.MethodChoiceSerializer)
    @action(methods=["put"], detail=True)
    def method(self, request: Request, pk: str) -> Response:
        """Choose whose suggestions are shown. `auto` is the most accurate."""
        services.choose_method(self.get_object(), **parse(serializers.MethodChoiceSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(parameters=[serializers.QueuePlaceSerializer], responses=serializers.TaggingQueueSerializer)
    @action(detail=True)
    def queue(self, request: Request, pk: str) -> Response:
        """The track to tag next: the least certain of those that no teacher has tagged."""
        skip = parse(serializers.QueuePlaceSerializer, request.query_params)["skip"]
        tracks = track_tags.tracks_to_tag(self.get_object(), user_of(request))
        track = tracks.select_related("recording__job").only("title", "recording")[skip:].first()
        return Response(serializers.TaggingQueueSerializer({"untagged": tracks.count(), "track": track}).data)


class Labels(viewsets.GenericViewSet[Label]):
    permission_classes = [Teaches]
    serializer_class = serializers.NamesSerializer
    queryset = Label.objects.all()

    @extend_schema(responses={204: None})
    def update(self, request: Request, pk: str) -> Response:
        """Rename a label. Its tags, and what was learnt of it, stay."""
        services.rename_label(self.get_object(), **parse(serializers.NamesSerializer, request.data))
        return Response(status=204)

    def destroy(self, request: Request, pk: str) -> Response:
        """With its tags."""
        services.delete_label(self.get_object())
        return Response(status=204)


def _track(request: Request, track_id: UUID) -> Track:
    return get_object_or_404(tracks_visible_to(user_of(request)).only("pk"), pk=track_id)


class TrackTagsView(APIView):
    permission_classes = [Teaches]

    @extend_schema(responses=track_tags.TrackTags)
    def get(self, request: Request, track: UUID) -> Response:
        """What the teachers and the classifiers say of a track."""
        return Response(track_tags.tags_of(_track(request, track), user_of(request)))


class TrackTagView(APIView):
    permission_classes = [Teaches]

    @extend_schema(request=serializers.TagChoiceSerializer, responses=track_tags.TrackTags)
    def put(self, request: Request, track: UUID, vocabulary: int) -> Response:
        """Tag a track. No analysis or training changes a teacher's tag."""
        user, tagged, named = user_of(request), _track(request, track), get_object_or_404(Vocabulary, pk=vocabulary)
        label_id = parse(serializers.TagChoiceSerializer, request.data)["label"]
        services.tag_track(tagged, named, label_id and get_object_or_404(named.labels.all(), pk=label_id), author=user)
        return Response(track_tags.tags_of(tagged, user))

    @extend_schema(responses={200: track_tags.TrackTags})
    def delete(self, request: Request, track: UUID, vocabulary: int) -> Response:
        """Take the teacher's tag off, so that the suggestion shows again."""
        user, tagged = user_of(request), _track(request, track)
        services.untag_track(tagged, get_object_or_404(Vocabulary, pk=vocabulary), user=user)
        return Response(track_tags.tags_of(tagged, user))


@extend_schema(responses={200: serializers.EncoderStateSerializer})
class EncoderView(APIView):
    permission_classes = [IsAdministrator]

    def get(self, request: Request) -> Response:
        """The pretrained audio encoder that trainings use, if the school has one."""
        attempts = jobs_visible_to(user_of(request)).filter(kind=services.ADD_ENCODER.name)
        state = {"in_use": selectors.school_encoder(), "job": attempts.order_by("created_at").last()}
        return Response(serializers.EncoderStateSerializer(state).data)

    @extend_schema(request=serializers.EncoderSourceSerializer)
    def put(self, request: Request) -> Response:
        """Fetch an encoder, which takes the place of the present one once it is known to work."""
        form = parse(serializers.EncoderSourceSerializer, request.data)
        services.start_adding_encoder(owner=user_of(request), **form)
        return self.get(request)

    def delete(self, request: Request) -> Response:
        """Vocabularies that used it go on with their best other method, until they are trained again."""
        services.remove_encoder()
        return self.get(request)
