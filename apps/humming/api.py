from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.throttling import BaseThrottle

from apps.accounts.permissions import user_of
from apps.core.body_limit import too_large
from apps.core.limits import LIMITS
from apps.core.parsing import JsonParser, parse
from apps.humming import selectors, serializers, services
from apps.humming.models import Search
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.library.selectors import pieces_visible_to
from mused_engine.score.locating import Location, locate


class Searches(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Search]):
    """Your hums and what they found. Nobody else can see them."""

    parser_classes = [MultiPartParser]
    queryset = Search.objects.none()
    throttle_scope = "searches"
    max_upload_bytes = LIMITS.hum_bytes

    def get_queryset(self) -> QuerySet[Search]:
        user = user_of(self.request)
        return selectors.with_matches(selectors.searches_visible_to(user), user, drawable=self.action != "list")

    def get_serializer_class(self) -> type[BaseSerializer[Search]]:
        return serializers.SearchSummarySerializer if self.action == "list" else serializers.SearchSerializer

    def get_throttles(self) -> list[BaseThrottle]:
        return super().get_throttles() if self.action == "create" else []

    @extend_schema(request=serializers.NewSearchSerializer, responses={202: serializers.SearchSerializer})
    def create(self, request: Request) -> Response:
        form = parse(serializers.NewSearchSerializer, request.data)
        if form["file"].size > self.max_upload_bytes:
            raise too_large(self.max_upload_bytes)
        services.start_search(form["file"], owner=user_of(request), search_id=form["id"], method=form["method"])
        return Response(self.get_serializer(self.get_queryset().get(pk=form["id"])).data, 202)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wait_if_asked(request, get_object_or_404(selectors.searches_visible_to(user_of(request)), **kwargs).job)
        return super().retrieve(request)

    @extend_schema(request=serializers.ConfirmationSerializer)
    @action(methods=["put"], detail=True, parser_classes=[JsonParser])
    def confirmation(self, request: Request, pk: str) -> Response:
        """Say which piece it really was."""
        piece_id = parse(serializers.ConfirmationSerializer, request.data)["piece"]
        piece = None if piece_id is None else get_object_or_404(pieces_visible_to(user_of(request)), pk=piece_id)
        services.confirm(self.get_object(), piece)
        return super().retrieve(request)

    @extend_schema(responses=Location)
    @action(detail=True, url_path=r"matches/(?P<rank>[0-9]{1,3})/location")
    def location(self, request: Request, pk: str, rank: int) -> Response:
        """Where a match is in its version's score. It takes reading the score, so a search does not wait for it."""
        match = get_object_or_404(selectors.matches_visible_to(user_of(request)), search=pk, rank=rank)
        return Response(locate(match.version.score, match.version.melody, match.start_s, match.end_s))

    def perform_destroy(self, instance: Search) -> None:
        services.delete_search(instance)
