from django.contrib import auth
from django.db.models import QuerySet
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from apps.accounts import selectors, serializers, services
from apps.accounts.models import User
from apps.accounts.permissions import IsAdministrator, user_of
from apps.core.parsing import parse


def session_of(user: User | None) -> Response:
    return Response(serializers.SessionSerializer({"user": user}).data)


class PasswordView(APIView):
    """A view whose POST hashes a password, and so is worth throttling."""

    throttle_scope = "passwords"

    def get_throttles(self) -> list[BaseThrottle]:
        return super().get_throttles() if self.request.method == "POST" else []


class SessionView(PasswordView):
    permission_classes = [AllowAny]
    accepts_one_time_password = True

    @extend_schema(responses=serializers.SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is logged in. Also sets the `csrftoken` cookie, which every change must send back as X-CSRFToken."""
        get_token(request._request)
        return session_of(request.user if isinstance(request.user, User) else None)

    @extend_schema(request=serializers.LoginSerializer, responses=serializers.SessionSerializer)
    def post(self, request: Request) -> Response:
        """Log in."""
        return session_of(services.log_in(request._request, **parse(serializers.LoginSerializer, request.data)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Log out."""
        auth.logout(request._request)
        return Response(status=204)


class LinkView(PasswordView):
    permission_classes = [AllowAny]
    accepts_one_time_password = True

    @extend_schema(responses=serializers.LinkPurposeSerializer)
    def get(self, request: Request, token: str) -> Response:
        """What a one-time link is for. Looking does not use it up."""
        user = selectors.open_link(token).user
        return Response({"username": user and user.username})

    @extend_schema(request=serializers.LinkUseSerializer, responses=serializers.SessionSerializer)
    def post(self, request: Request, token: str) -> Response:
        """Use a one-time link, and log in."""
        user = services.use_link(token, **parse(serializers.LinkUseSerializer, request.data))
        services.start_session(request._request, user)
        return session_of(user)


class MeView(APIView):
    @extend_schema(request=serializers.ProfileSerializer, responses=serializers.UserSerializer)
    def patch(self, request: Request) -> Response:
        """Change your name or language."""
        user = services.update_user(user_of(request), **parse(serializers.ProfileSerializer, request.data))
        return Response(serializers.UserSerializer(user).data)


class MyPasswordView(PasswordView):
    @extend_schema(request=serializers.PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change your password, which logs you out everywhere else."""
        passwords = parse(serializers.PasswordChangeSerializer, request.data)
        services.change_password(request._request, user_of(request), **passwords)
        return Response(status=204)


class OwnPasswordView(PasswordView):
    accepts_one_time_password = True

    @extend_schema(request=serializers.OwnPasswordSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Replace a one-time password. Until then, other routes answer 403 `own_password_needed`."""
        form = parse(serializers.OwnPasswordSerializer, request.data)
        services.choose_own_password(request._request, user_of(request), **form)
        return Response(status=204)


class SchoolView(APIView):
    permission_classes = [IsAdministrator]

    @extend_schema(responses=serializers.SchoolSerializer)
    def get(self, request: Request) -> Response:
        """The school's settings. Everyone reads its time zone from the session."""
        return Response(serializers.SchoolSerializer(selectors.school()).data)

    @extend_schema(request=serializers.SchoolSerializer, responses=serializers.SchoolSerializer)
    def put(self, request: Request) -> Response:
        """Change the school's settings. Those that are left out stay as they are."""
        school = services.change_school(by=user_of(request), **parse(serializers.SchoolSerializer, request.data))
        return Response(serializers.SchoolSerializer(school).data)


@extend_schema_view(list=extend_schema(parameters=[serializers.UserQuerySerializer]))
class Users(mixins.ListModelMixin, viewsets.GenericViewSet[User]):
    """The school's accounts, for administrators."""

    permission_classes = [IsAdministrator]
    serializer_class = serializers.UserSerializer
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        query = parse(serializers.UserQuerySerializer, self.request.query_params)
        return selectors.users_matching(query.pop("q")).filter(**query).order_by("username")

    @extend_schema(request=serializers.NewUserSerializer, responses={201: serializers.UserSerializer})
    def create(self, request: Request) -> Response:
        user = services.create_user(**parse(serializers.NewUserSerializer, request.data))
        return Response(self.get_serializer(user).data, 201)

    @extend_schema(request=serializers.UserChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        user = services.update_user(self.get_object(), **parse(serializers.UserChangeSerializer, request.data))
        return Response(self.get_serializer(user).data)

    @extend_schema(request=None, responses=serializers.LinkSerializer)
    @action(methods=["post"], detail=True)
    def link(self, request: Request, pk: str) -> Response:
        """Make a one-time link with which this user sets a password."""
        return Response({"url": services.make_link(self.get_object())})
