from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from apps.accounts.permissions import Teaches, TeachesOrReads, user_of
from apps.core.limits import LIMITS
from apps.core.parsing import parse
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.library import selectors, serializers, services
from apps.library.models import Import, Piece


@extend_schema_view(list=extend_schema(parameters=[serializers.PieceQuerySerializer]))
class Pieces(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Piece]):
    """The pieces that you may see."""

    permission_classes = [TeachesOrReads]
    queryset = Piece.objects.none()

    def get_queryset(self) -> QuerySet[Piece]:
        query = parse(serializers.PieceQuerySerializer, self.request.query_params)
        return selectors.matching(selectors.pieces_visible_to(user_of(self.request)), query["q"]).order_by("-pk")

    def get_serializer_class(self) -> type[BaseSerializer[Piece]]:
        return serializers.PieceSerializer if self.action == "list" else serializers.PieceDetailSerializer

    def perform_destroy(self, instance: Piece) -> None:
        if not selectors.may_change(user_of(self.request), instance):
            raise PermissionDenied
        services.delete_piece(instance)


class Imports(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Import]):
    """Adding files to the library."""

    permission_classes = [Teaches]
    parser_classes = [MultiPartParser]
    serializer_class = serializers.ImportSerializer
    queryset = Import.objects.none()
    max_upload_bytes = LIMITS.import_bytes

    def get_queryset(self) -> QuerySet[Import]:
        return selectors.imports_visible_to(user_of(self.request))

    @extend_schema(request=serializers.NewImportSerializer, responses={202: serializers.ImportSerializer})
    def create(self, request: Request) -> Response:
        form = parse(serializers.NewImportSerializer, request.data)
        batch = services.start_import(form["files"], owner=user_of(request), shared=form["shared"])
        return Response(self.get_serializer(batch).data, 202)

    @extend_schema(parameters=[WaitSerializer])
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wait_if_asked(request, self.get_object().job)
        return super().retrieve(request)
