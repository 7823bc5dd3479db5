from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import Teaches
from apps.core.parsing import parse_struct
from apps.dance.services import save_dances
from apps.dance.styles import Dances, school_dances


class DancesView(APIView):
    """The school's table of dances, from which a track's style is first guessed."""

    permission_classes = [Teaches]

    @extend_schema(responses=Dances, operation_id="dances_retrieve")
    def get(self, request: Request) -> Response:
        return Response(school_dances())

    @extend_schema(request=Dances, responses=Dances)
    def put(self, request: Request) -> Response:
        save_dances(parse_struct(Dances, request.data))
        return self.get(request)
