from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import Teaches, user_of
from apps.core.parsing import parse
from apps.humming.corpus import selectors, services
from apps.library.selectors import may_change, pieces_visible_to
from mused_engine.search.votes import LEAST_SINGERS


class SearchTrainingAgreementSerializer(serializers.Serializer[Any]):
    agreed = serializers.BooleanField(help_text="False also removes all that your hums have taught.")


class SearchTrainingSerializer(serializers.Serializer[Any]):
    singers = serializers.IntegerField(help_text="How many people's hums of the present notes were learned from.")
    singers_needed = serializers.IntegerField(help_text="With fewer, the search uses the written notes alone.")


class OwnAgreementView(APIView):
    """Whether the hums that you confirm may train the search."""

    @extend_schema(responses=SearchTrainingAgreementSerializer)
    def get(self, request: Request) -> Response:
        return Response({"agreed": selectors.has_agreed(user_of(request))})

    @extend_schema(request=SearchTrainingAgreementSerializer, responses=SearchTrainingAgreementSerializer)
    def put(self, request: Request) -> Response:
        agreed = parse(SearchTrainingAgreementSerializer, request.data)["agreed"]
        services.set_agreement(user_of(request), agreed=agreed)
        return self.get(request)


class PieceTrainingView(APIView):
    permission_classes = [Teaches]

    @extend_schema(responses=SearchTrainingSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How many singers have trained the search for this piece, but never who."""
        piece = get_object_or_404(pieces_visible_to(user_of(request)), pk=pk)
        return Response({"singers": selectors.singers_of(piece), "singers_needed": LEAST_SINGERS})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Forget what hums have taught about this piece."""
        piece = get_object_or_404(pieces_visible_to(user_of(request)), pk=pk)
        if not may_change(user_of(request), piece):
            raise PermissionDenied
        services.reset(piece)
        return Response(status=204)
