from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from apps.accounts.permissions import Teaches, TeachesOrReads, user_of
from apps.core.limits import LIMITS
from apps.core.parsing import parse
from apps.jobs.api import WaitSerializer, wait_if_asked
from apps.library import collections, editing, selectors, serializers, services
from apps.library.models import Import, Piece


@extend_schema_view(list=extend_schema(parameters=[serializers.PieceQuerySerializer]))
class Pieces(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Piece]):
    """The pieces that you may see."""

    permission_classes = [TeachesOrReads]
    queryset = Piece.objects.none()
    max_upload_bytes = LIMITS.score_bytes

    def get_queryset(self) -> QuerySet[Piece]:
        user = user_of(self.request)
        query = parse(serializers.PieceQuerySerializer, self.request.query_params)
        by_title = collections.title_order(query.pop("language"))
        order = ["-pk"] if query.pop("order") == "newest" else [by_title, "pk"]
        if query.pop("mine"):
            query["owner"] = user
        return selectors.matching(selectors.pieces_visible_to(user), query.pop("q")).filter(**query).order_by(*order)

    def get_serializer_class(self) -> type[BaseSerializer[Piece]]:
        return serializers.PieceSerializer if self.action == "list" else serializers.PieceDetailSerializer

    def check_object_permissions(self, request: Request, obj: Piece) -> None:
        if request.method not in SAFE_METHODS and not selectors.may_change(user_of(request), obj):
            raise PermissionDenied

    @extend_schema(responses=serializers.PieceFiltersSerializer)
    @action(detail=False)
    def filters(self, request: Request) -> Response:
        """The values that are worth filtering by."""
        fields = list(serializers.PieceFiltersSerializer().fields)
        return Response(selectors.values_in_use(selectors.pieces_visible_to(user_of(request)), fields))

    @extend_schema(request=serializers.NewPieceSerializer)
    def create(self, request: Request) -> Response:
        """Write a new piece."""
        piece = editing.create_piece(owner=user_of(request), **parse(serializers.NewPieceSerializer, request.data))
        return Response(self.get_serializer(piece).data, 201)

    @extend_schema(request=serializers.EditSerializer)
    @action(methods=["post"], detail=True)
    def versions(self, request: Request, pk: str) -> Response:
        """Save an edit as the piece's next version."""
        edit = parse(serializers.EditSerializer, request.data)
        return Response(
            self.get_serializer(editing.edit_piece(self.get_object(), author=user_of(request), **edit)).data
        )

    @extend_schema(request=serializers.SharingSerializer)
    @action(methods=["put"], detail=True)
    def sharing(self, request: Request, pk: str) -> Response:
        """Make a piece of your own private or school-wide."""
        piece = self.get_object()
        if piece.owner != request.user:
            raise PermissionDenied
        editing.set_shared(piece, **parse(serializers.SharingSerializer, request.data))
        return Response(self.get_serializer(piece).data)

    def perform_destroy(self, instance: Piece) -> None:
        services.delete_pieces(Piece.objects.filter(pk=instance.pk))


class Collections(viewsets.ViewSet):
    """Folk collections that a school may add."""

    permission_classes = [Teaches]
    lookup_field = "name"

    @extend_schema(responses=collections.Collection)
    def list(self, request: Request) -> Response:
        return Response(collections.folk_collections())

    @extend_schema(request=serializers.AcceptanceSerializer, responses={202: serializers.ImportSerializer})
    def create(self, request: Request) -> Response:
        name = parse(serializers.AcceptanceSerializer, request.data)["name"]
        return Response(serializers.ImportSerializer(collections.start_adding(name, owner=user_of(request))).data, 202)

    @extend_schema(parameters=[OpenApiParameter("name", str, "path")], responses={204: None})
    def destroy(self, request: Request, name: str) -> Response:
        """Remove a collection's pieces, except those that someone has edited."""
        services.delete_pieces(Piece.objects.filter(collection=name, version=1))
        return Response(status=204)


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
