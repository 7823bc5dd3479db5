from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from apps.accounts.language import LanguageSerializer, language_of
from apps.accounts.permissions import Teaches, TeachesOrReads, user_of
from apps.core.downloads import TABLE_SUFFIXES, download_table, file_path, returns_file
from apps.core.limits import LIMITS
from apps.core.parsing import parse, parse_struct
from apps.dance import comparing, serializers, services
from apps.dance.models import Track
from apps.dance.selectors import tracks_visible_to
from apps.dance.waveform import PEAKS_PER_S, Waveform
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.library.selectors import latest_versions, may_change, pieces_visible_to
from apps.recordings.selectors import uploads_of
from mused_engine.score.reading import check_score_size


@extend_schema_view(list=extend_schema(parameters=[serializers.TrackQuerySerializer]))
class Tracks(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Track]):
    """The dance tracks that you may see."""

    queryset = Track.objects.none()
    max_upload_bytes = LIMITS.score_bytes

    def get_permissions(self) -> list[BasePermission]:
        return [TeachesOrReads() if self.detail else Teaches()]

    def get_queryset(self) -> QuerySet[Track]:
        tracks = tracks_visible_to(user_of(self.request))
        if self.action == "list":
            query = parse(serializers.TrackQuerySerializer, self.request.query_params)
            return comparing.chosen(tracks, **query).prefetch_related("job")
        return tracks.select_related("job", "recording__job").defer("score_bytes", "peaks")

    def get_serializer_class(self) -> type[BaseSerializer[Track]]:
        return serializers.TrackRowSerializer if self.action == "list" else serializers.TrackDetailSerializer

    def check_object_permissions(self, request: Request, obj: Track) -> None:
        if request.method not in SAFE_METHODS and not may_change(user_of(request), obj):
            raise PermissionDenied

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        if job := self.get_object().job:
            wait_if_asked(request, job)
        return self._as_it_is_now()

    def _as_it_is_now(self) -> Response:
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=serializers.NewTrackSerializer, responses={202: serializers.TrackDetailSerializer})
    def create(self, request: Request) -> Response:
        """Make a track of an uploaded recording, or of a piece in the library."""
        user, form = user_of(request), parse(serializers.NewTrackSerializer, request.data)
        if "piece" in form:
            pieces = pieces_visible_to(user).filter(pk=form.pop("piece"))
            form["source"] = get_object_or_404(latest_versions(pieces)).score
        else:
            form["source"] = get_object_or_404(uploads_of(user), pk=form.pop("recording"))
        return Response(self.get_serializer(services.add_track(owner=user, **form)).data, 202)

    @extend_schema(request=serializers.NewScoreTrackSerializer, responses={202: serializers.TrackDetailSerializer})
    @action(methods=["post"], detail=False, parser_classes=[MultiPartParser])
    def scores(self, request: Request) -> Response:
        """Make a track of a score file."""
        form = parse(serializers.NewScoreTrackSerializer, request.data)
        file = form.pop("file")
        check_score_size(file.size)
        track = services.add_track(owner=user_of(request), source=services.ScoreFile(file.name, file.read()), **form)
        return Response(self.get_serializer(track).data, 202)

    @extend_schema(request=serializers.TrackEditSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        track, changes = self.get_object(), parse(serializers.TrackEditSerializer, request.data, partial=True)
        if changes.get("shared", track.shared) != track.shared and track.owner != request.user:
            raise PermissionDenied
        services.update_track(track, **changes)
        return self._as_it_is_now()

    def perform_destroy(self, instance: Track) -> None:
        services.delete_track(instance)

    @extend_schema(request=serializers.Correcting)
    @action(methods=["put"], detail=True)
    def corrections(self, request: Request, pk: str) -> Response:
        """Replace the corrections and movement notes. 409 if they have changed since revision `based_on`."""
        track, body = self.get_object(), parse_struct(serializers.Correcting, request.data)
        services.correct(track, body.corrections, based_on=body.based_on)
        return self._as_it_is_now()

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def analyse(self, request: Request, pk: str) -> Response:
        """Analyse it again. The corrections stay."""
        services.analyse_again(self.get_object(), user=user_of(request))
        return self._as_it_is_now()

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def melody(self, request: Request, pk: str) -> Response:
        """Add its melody to the library, where hum search finds it."""
        services.add_melody_to_library(self.get_object(), user=user_of(request))
        return self._as_it_is_now()

    @extend_schema(responses=Waveform)
    @action(detail=True)
    def waveform(self, request: Request, pk: str) -> Response:
        return Response(Waveform(PEAKS_PER_S, bytes(self.get_object().peaks)))

    @extend_schema(responses=comparing.TrackFilters)
    @action(detail=False)
    def filters(self, request: Request) -> Response:
        """The values that are worth filtering by."""
        return Response(comparing.filters_for(tracks_visible_to(user_of(request))))

    @returns_file(TABLE_SUFFIXES)
    @extend_schema(parameters=[serializers.TrackQuerySerializer, LanguageSerializer])
    @action(detail=False, url_path=file_path(TABLE_SUFFIXES))
    def file(self, request: Request, suffix: str) -> HttpResponse:
        """The whole table, as filtered and sorted."""
        query = parse(serializers.TrackQuerySerializer, request.query_params)
        language = language_of(request)
        header, rows = comparing.table_of(comparing.chosen(tracks_visible_to(user_of(request)), **query), language)
        return download_table(header, rows, title="舞曲" if language == "zh" else "Dance tracks", suffix=suffix)
