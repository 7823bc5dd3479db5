from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.models import User
from apps.accounts.permissions import Teaches, TeachesOrReads, user_of
from apps.accounts.selectors import teaching_staff
from apps.classrooms import selectors, serializers
from apps.classrooms.models import Classroom, Group, Term
from apps.classrooms.services import classes as services
from apps.core.errors import ApiError
from apps.core.parsing import parse


class Terms(mixins.ListModelMixin, viewsets.GenericViewSet[Term]):
    """The school's terms, latest first. Any teacher may add one."""

    permission_classes = [Teaches]
    serializer_class = serializers.TermSerializer
    pagination_class = None
    queryset = Term.objects.order_by("-starts_on", "name")

    def get_object(self) -> Term:
        term = super().get_object()
        if not selectors.terms_managed_by(user_of(self.request)).contains(term):
            raise ApiError("term_shared", "Other teachers use this term, so only an administrator can change it.", 403)
        return term

    def create(self, request: Request) -> Response:
        term = services.save_term(Term(), **parse(serializers.TermSerializer, request.data))
        return Response(self.get_serializer(term).data, 201)

    def update(self, request: Request, pk: str) -> Response:
        term = services.save_term(self.get_object(), **parse(serializers.TermSerializer, request.data))
        return Response(self.get_serializer(term).data)

    def destroy(self, request: Request, pk: str) -> Response:
        services.delete_term(self.get_object())
        return Response(status=204)


class Colleagues(mixins.ListModelMixin, viewsets.GenericViewSet[User]):
    """Those who can teach a class."""

    permission_classes = [Teaches]
    serializer_class = serializers.ColleagueSerializer
    pagination_class = None
    queryset = teaching_staff().order_by("username")


class Classrooms(viewsets.ReadOnlyModelViewSet[Classroom]):
    """The classes that you teach or are in. An administrator gets them all."""

    permission_classes = [TeachesOrReads]
    serializer_class = serializers.ClassroomSerializer
    pagination_class = None
    queryset = Classroom.objects.none()

    def get_queryset(self) -> QuerySet[Classroom]:
        user = user_of(self.request)
        return selectors.with_summary(selectors.classrooms_visible_to(user), user)

    @extend_schema(request=serializers.NewClassroomSerializer)
    def create(self, request: Request) -> Response:
        form = parse(serializers.NewClassroomSerializer, request.data)
        classroom = services.create_classroom(teacher=user_of(request), **form)
        return Response(self.get_serializer(self.get_queryset().get(pk=classroom.pk)).data, 201)

    @extend_schema(request=serializers.ClassroomChangeSerializer, responses={204: None})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Archiving a class revokes its join code."""
        classroom, form = self.get_object(), parse(serializers.ClassroomChangeSerializer, request.data, partial=True)
        services.change_classroom(classroom, by=user_of(request), **form)
        return Response(status=204)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only a class without assignments."""
        services.delete_classroom(self.get_object())
        return Response(status=204)


class Groups(viewsets.GenericViewSet[Group]):
    permission_classes = [Teaches]
    serializer_class = serializers.ClassGroupSerializer
    queryset = Group.objects.none()

    def get_queryset(self) -> QuerySet[Group]:
        return selectors.groups_managed_by(user_of(self.request))

    @extend_schema(request=serializers.GroupChangeSerializer)
    def update(self, request: Request, pk: str) -> Response:
        services.save_group(self.get_object(), **parse(serializers.GroupChangeSerializer, request.data))
        return Response(self.get_serializer(self.get_object()).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only a group without assignments."""
        services.delete_group(self.get_object())
        return Response(status=204)
