from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.core.downloads import download, file_path, returns_file
from apps.core.parsing import parse
from apps.guzheng import fingering, retraining, selectors, serializers
from apps.guzheng.models import FingeringDraft, Retraining
from apps.guzheng.strings import VersionStrings, strings_of
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.library.score_api import SCORE_SUFFIXES, VersionViewSet
from apps.library.selectors import may_change, pieces_visible_to
from apps.library.serializers import PieceDetailSerializer
from mused_engine.score.formats import write_score


@method_decorator(gzip_page, name="dispatch")
class Fingerings(mixins.RetrieveModelMixin, viewsets.GenericViewSet[FingeringDraft]):
    """Your drafts of fingerings. Nobody else sees one until it is saved."""

    permission_classes = [Teaches]
    serializer_class = serializers.FingeringDetailSerializer
    queryset = FingeringDraft.objects.none()

    def get_queryset(self) -> QuerySet[FingeringDraft]:
        return selectors.drafts_visible_to(user_of(self.request)).select_related("job", "piece", "version")

    @extend_schema(request=serializers.OpenFingeringSerializer, responses={202: serializers.FingeringDraftSerializer})
    def create(self, request: Request) -> Response:
        """Open your draft for a piece, starting one if need be, and finger it."""
        user, form = user_of(request), parse(serializers.OpenFingeringSerializer, request.data)
        piece = get_object_or_404(pieces_visible_to(user), pk=form["piece"])
        instrument = form.get("instrument") or selectors.usual_instrument(piece, user)
        draft = fingering.open_draft(piece, owner=user, instrument=instrument)
        return Response(serializers.FingeringDraftSerializer(draft).data, 202)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wait_if_asked(request, self.get_object().job)
        return super().retrieve(request)

    @extend_schema(request=serializers.FingeringChangeSerializer, responses={202: serializers.FingeringDraftSerializer})
    @action(methods=["post"], detail=True)
    def changes(self, request: Request, pk: str) -> Response:
        """Lock or unlock notes, or choose the tuning or the method, and finger the rest again."""
        draft = fingering.change_draft(self.get_object(), **parse(serializers.FingeringChangeSerializer, request.data))
        return Response(serializers.FingeringDraftSerializer(draft).data, 202)

    @extend_schema(request=serializers.SaveFingeringSerializer, responses=PieceDetailSerializer)
    @action(methods=["post"], detail=True)
    def save(self, request: Request, pk: str) -> Response:
        """Write the signs as the piece's next version, or as a private copy."""
        draft, as_copy = self.get_object(), parse(serializers.SaveFingeringSerializer, request.data)["as_copy"]
        if not as_copy and not may_change(user_of(request), draft.piece):
            raise PermissionDenied
        piece = fingering.save_draft(draft, as_copy=as_copy)
        return Response(PieceDetailSerializer(piece, context={"request": request}).data)

    @returns_file(SCORE_SUFFIXES)
    @action(detail=True, url_path=file_path(SCORE_SUFFIXES))
    def file(self, request: Request, pk: str, suffix: str) -> HttpResponse:
        draft = self.get_object()
        content = write_score(fingering.printed(draft.score, draft.fingering), f".{suffix}")
        return download(content, title=draft.piece.title, suffix=suffix)


@method_decorator(gzip_page, name="dispatch")
class Strings(VersionViewSet):
    @extend_schema(parameters=[serializers.StringsQuerySerializer], responses=VersionStrings)
    @action(detail=True)
    def strings(self, request: Request, pk: str) -> Response:
        """The guzheng's tuning for this version, and the string and finger of each note."""
        query = parse(serializers.StringsQuerySerializer, request.query_params)
        return Response(strings_of(self.get_object(), **query))


@extend_schema(parameters=[OpenApiParameter("instrument", str, "path")])
class FingeringModels(viewsets.ViewSet):
    """The network that proposes an instrument's fingering for the whole school."""

    permission_classes = [Teaches]
    serializer_class = serializers.FingeringModelSerializer
    lookup_field = "instrument"
    lookup_value_regex = "guzheng|piano"

    def retrieve(self, request: Request, instrument: str) -> Response:
        state = {
            "corrections": selectors.count_corrections(instrument),
            "in_use": selectors.model_in_use(instrument),
            "latest": Retraining.objects.filter(instrument=instrument).order_by("pk").last(),
        }
        return Response(self.serializer_class(state).data)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def retrain(self, request: Request, instrument: str) -> Response:
        """Tune it to the school's corrections. The result is kept only if it validates better."""
        retraining.start_retraining(instrument, owner=user_of(request))
        return self.retrieve(request, instrument)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def revert(self, request: Request, instrument: str) -> Response:
        """Go back to the model that MusEd ships."""
        retraining.use_shipped_model(instrument)
        return self.retrieve(request, instrument)
