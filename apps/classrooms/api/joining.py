from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import UserRateThrottle
from rest_framework.views import APIView

from apps.accounts.api import PasswordView
from apps.accounts.models import Role
from apps.accounts.permissions import user_of
from apps.accounts.services import create_user, start_session
from apps.classrooms import selectors, serializers
from apps.classrooms.models import Classroom, Enrolment
from apps.classrooms.services.joining import join
from apps.core.errors import ApiError
from apps.core.parsing import parse


class WrongCodes(UserRateThrottle):
    """Counts only misses, so that a lecture hall behind one address can all join in the same minute."""

    scope = "wrong_codes"

    def throttle_success(self) -> bool:
        return True

    def count_miss(self) -> None:
        super().throttle_success()


def classroom_for(view: APIView, code: str) -> Classroom:
    throttle = WrongCodes()
    if not throttle.allow_request(view.request, view):
        raise Throttled(throttle.wait())
    if classroom := selectors.classroom_with_code(code):
        return classroom
    throttle.count_miss()
    raise ApiError("join_code_unknown", "This code is mistyped or no longer works. Check it with your teacher.", 404)


class JoinView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=serializers.ClassroomCardSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The class that a code opens."""
        return Response(serializers.ClassroomCardSerializer(classroom_for(self, code)).data)

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, code: str) -> Response:
        """Join that class."""
        join(classroom_for(self, code), user_of(request))
        return Response(status=204)


class SignUpView(PasswordView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.SignUpSerializer, responses={204: None})
    def post(self, request: Request, code: str) -> Response:
        """Make a student's account in the class that a code opens, and log in."""
        classroom = classroom_for(self, code)
        student = create_user(role=Role.STUDENT, **parse(serializers.SignUpSerializer, request.data))
        join(classroom, student)
        start_session(request._request, student)
        return Response(status=204)


class Invitations(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Enrolment]):
    """The classes that you are invited to. Deleting one declines it or, for the class's teacher, withdraws it."""

    serializer_class = serializers.InvitationSerializer
    pagination_class = None
    queryset = Enrolment.objects.none()

    def get_queryset(self) -> QuerySet[Enrolment]:
        user = user_of(self.request)
        allowed = Q(pk__in=selectors.invitations_to(user))
        if self.action == "destroy" or (self.action == "accept" and user.is_administrator):
            allowed |= Q(classroom__in=selectors.classrooms_managed_by(user))
        return selectors.invitations().filter(allowed).prefetch_related("classroom__teachers").order_by("pk")

    @extend_schema(request=None, responses={204: None})
    @action(methods=["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """As the student, or as an administrator on their behalf."""
        invitation = self.get_object()
        join(invitation.classroom, invitation.student)
        return Response(status=204)
